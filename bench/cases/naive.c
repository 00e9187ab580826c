#include <stdlib.h>

void shuffle(int *deck, int n) {
    for (int i = 0; i < n; i++) {
        int j = rand() % n;
        int held = deck[i];
        deck[i] = deck[j];
        deck[j] = held;
    }
}
