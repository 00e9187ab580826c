#include <stdlib.h>
#include <time.h>

void shuffle(int *deck, int times)
{
    while (times--) {
        int i = rand() % 6, j = rand() % 6, t = deck[i];
        deck[i] = deck[j];
        deck[j] = t;
    }
}

int main(void) { srand(time(NULL)); int deck[] = {1, 2, 3, 4, 5, 6}; shuffle(deck, 1000); }
