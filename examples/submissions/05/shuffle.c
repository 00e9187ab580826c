#include <stdlib.h>

void shuffle(int a[], int n)
{
    for (int i = 0; i < n; i++) {
        int j = rand() % n;
        int t = a[i];
        a[i] = a[j];
        a[j] = t;
    }
}
