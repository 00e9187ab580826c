#include <stdlib.h>

void shuffle(int *a, int n)
{
    for (int i = n - 1; i > 0; i--) {
        int j = (float)rand() / ((float)RAND_MAX + 1) * (i + 1), t = a[i];
        a[i] = a[j];
        a[j] = t;
    }
}
