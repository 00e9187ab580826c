#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int n, a[1000];

void knuth(void)
{
    for (int i = 0; i < n; i++) {
        int r = i + rand() % (n - i), t = a[r];
        a[r] = a[i];
        a[i] = t;
    }
}

int main(void)
{
    srand(time(0));
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    knuth();
}
