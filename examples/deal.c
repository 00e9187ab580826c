/* Deals a poker hand. The shuffle has the most common slip: each card may swap with any place. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct {
    char rank, suit;
} Card;

void shuffle(Card *deck, int count)
{
    for (int i = 0; i < count; i++) {
        int j = rand() % count;
        Card held = deck[i];
        deck[i] = deck[j];
        deck[j] = held;
    }
}

int main(void)
{
    Card deck[52];

    for (int i = 0; i < 52; i++)
        deck[i] = (Card){"23456789TJQKA"[i % 13], "cdhs"[i / 13]};
    srand(time(NULL));
    shuffle(deck, 52);
    for (int i = 0; i < 5; i++)
        printf("%c%c\n", deck[i].rank, deck[i].suit);
}
