#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#define N 52

void shuffle(int poker[], int n)
{
    for (int i = n; i > 1; i--) {
        int j = rand() % i + 1, t = poker[i];
        poker[i] = poker[j];
        poker[j] = t;
    }
}

int main(void)
{
    srand(time(NULL));
    int poker[N + 1];
    for (int i = 1; i <= N; i++) poker[i] = i;
    shuffle(poker, N);
    for (int i = 1; i <= N; i++) printf("%d ", poker[i]);
}
