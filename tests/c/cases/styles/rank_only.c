#include <stdlib.h>
#include <time.h>

typedef enum { CLUBS, DIAMONDS, HEARTS, SPADES } Suit;
typedef struct { int rank; Suit suit; } Card;
typedef struct { Card cards[8]; int top; } Pack;

void pack_shuffle(Pack *pack)
{
    for (int i = 7; i > 0; i--) {
        int j = rand() % (i + 1), rank = pack->cards[i].rank;
        pack->cards[i].rank = pack->cards[j].rank;
        pack->cards[j].rank = rank;
    }
    pack->top = 0;
}

int main(void)
{
    srand(time(NULL));
    Pack pack;
    for (int i = 0; i < 8; i++) pack.cards[i] = (Card){i % 2, i / 2};
    pack_shuffle(&pack);
}
