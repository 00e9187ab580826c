#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
    srand(time(NULL));
    int pool[54], left = 54;
    for (int i = 0; i < 54; i++) pool[i] = i;
    while (left > 0) {
        int j = rand() % left;
        printf("%d ", pool[j]);
        pool[j] = pool[--left];
    }
}
