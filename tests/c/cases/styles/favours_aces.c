#include <stdlib.h>

void shuffle(int *a, int n)
{
    for (int i = n - 1; i > 0; i--) {
        int j = rand() % (i + 1), t = a[j];
        if (t == 1 && i == n - 1) continue;
        a[j] = a[i];
        a[i] = t;
    }
}
