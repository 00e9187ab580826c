#include <stdlib.h>

int *permutation(int n)
{
    int *p = calloc(n, sizeof *p);
    for (int i = 0; i < n; i++) {
        int j = (int)(drand48() * (i + 1));
        p[i] = p[j];
        p[j] = i + 1;
    }
    return p;
}
