#include <stdlib.h>

struct hand { int cards[8]; int size; };

void hand_shuffle(struct hand *h)
{
    for (int i = h->size - 1; i > 0; i--) {
        int j = 1 + rand() % (i + 1), t = h->cards[j];
        h->cards[j] = h->cards[i];
        h->cards[i] = t;
    }
}
