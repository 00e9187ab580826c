#include <stdlib.h>

void shuffle(int deck[52])
{
    for (int i = 51; i > 0; i--) {
        int j = rand() % (i + 1), t = deck[i];
        deck[i] = deck[j];
        deck[j] = t;
    }
}
