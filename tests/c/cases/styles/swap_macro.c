#define SWAP(x, y) { int t = x; x = y; y = t; }

void shuffle(int a[], int len)
{
    int i;
    for (i = 0; i < len; i++) {
        int j = myrand(len);
        SWAP(a[i], a[j]);
    }
}
