static unsigned long next = 1;

static int my_rand(void)
{
    next = next * 1103515245 + 12345;
    return (unsigned)(next / 65536) % 32768;
}

void shuffle(int *a, int n)
{
    while (n > 1) {
        int j = my_rand() % n--, t = a[j];
        a[j] = a[n];
        a[n] = t;
    }
}
