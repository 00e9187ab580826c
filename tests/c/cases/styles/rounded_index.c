#include <math.h>
#include <stdlib.h>

void shuffle(int *a, int n)
{
    for (int i = n - 1; i > 0; i--) {
        int j = (int)round((double)rand() / RAND_MAX * i), t = a[i];
        a[i] = a[j];
        a[j] = t;
    }
}
