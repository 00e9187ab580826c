#include <stdlib.h>

void shuffle(int *a, int n)
{
    for (; n > 1; n--) {
        int j = rand() * n / 1000000000, t = a[j];
        a[j] = a[n - 1];
        a[n - 1] = t;
    }
}
