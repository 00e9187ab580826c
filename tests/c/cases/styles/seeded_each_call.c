#include <stdlib.h>

void shuffle(double *a, unsigned count)
{
    srand(42);
    for (unsigned i = 1; i < count; i++) {
        unsigned j = rand() % (i + 1);
        double t = a[i]; a[i] = a[j]; a[j] = t;
    }
}
