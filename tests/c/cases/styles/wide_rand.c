#include <stdlib.h>

void shuffle(int *a, int n)
{
    for (; n > 1; n--) {
        int j = (((unsigned long long)rand() << 31) | rand()) % n, t = a[j];
        a[j] = a[n - 1];
        a[n - 1] = t;
    }
}
