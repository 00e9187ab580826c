#include <stdlib.h>

void shuffle(double *a, unsigned count)
{
    static int seeded;
    if (!seeded) { srand(42); seeded = 1; }
    for (unsigned i = 1; i < count; i++) {
        unsigned j = rand() % (i + 1);
        double t = a[i]; a[i] = a[j]; a[j] = t;
    }
}
