#include <stdlib.h>

void shuffle(int cards[], int n) {
    for (int i = 0; i < n; i++) {
        int j = rand() % n;
        int held = cards[i];
        cards[i] = cards[j];
        cards[j] = held;
    }
}
