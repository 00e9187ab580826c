#include <stdlib.h>

void shuffle(int *deck, int n) {
    for (int i = n - 1; i > 0; i--) {
        int j = rand() % (i + 1);
        int held = deck[i];
        deck[i] = deck[j];
        deck[j] = held;
    }
}
