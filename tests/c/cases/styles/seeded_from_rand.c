#include <stdlib.h>

void shuffle(int *a, int n)
{
    unsigned state = rand();
    for (; n > 1; n--) {
        state = state * 1664525u + 1013904223u;
        int j = (state >> 16) % n, t = a[j];
        a[j] = a[n - 1];
        a[n - 1] = t;
    }
}
