#include <stdlib.h>
#include <string.h>

void shuffle(int *a, int n)
{
    int copy[64];
    memcpy(copy, a, n * sizeof *a);
    for (int i = n - 1; i > 0; i--) {
        int j = rand() % (i + 1), t = copy[i];
        copy[i] = copy[j];
        copy[j] = t;
    }
}
