#include <stdlib.h>

long swaps;

void shuffle(short *a, int n)
{
    if (n < 2) return;
    int j = rand() / (RAND_MAX / n + 1);
    if (j != n - 1) {
        a[j] = a[j] + a[n - 1];
        a[n - 1] = a[j] - a[n - 1];
        a[j] = a[j] - a[n - 1];
        swaps++;
    }
    shuffle(a, n - 1);
}
