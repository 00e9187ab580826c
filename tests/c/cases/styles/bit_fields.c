#include <stdio.h>
#include <stdlib.h>
#include <time.h>

struct card { unsigned face : 4, suit : 2, colour : 1; };

void shuffle(struct card *const deck)
{
    for (size_t i = 0; i < 52; i++) {
        size_t j = i + rand() % (52 - i);
        struct card t = deck[i];
        deck[i] = deck[j];
        deck[j] = t;
    }
}

int main(void)
{
    srand(time(NULL));
    struct card deck[52];
    for (size_t i = 0; i < 52; i++) deck[i].face = i % 13, deck[i].suit = i / 13, deck[i].colour = i / 26;
    shuffle(deck);
}
