#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "../include/deck.h"

int main(void) {
    int cards[52];
    srand(time(NULL));
    for (int i = 0; i < 52; i++) cards[i] = i;
    shuffle(cards, 52);
    for (int i = 0; i < 52; i++) printf("%d\n", cards[i]);
    return 0;
}
