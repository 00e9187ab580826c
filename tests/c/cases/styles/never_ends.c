#include <stdlib.h>

void shuffle(int *a, int n)
{
    int turns = 0;
    for (int i = 1; i < n; i++) {
        int j = rand() % (i + 1), k = i;
        while (k > j) {
            int t = a[k];
            a[k] = a[k - 1];
            a[k - 1] = t;
            turns++;
        }
    }
}
