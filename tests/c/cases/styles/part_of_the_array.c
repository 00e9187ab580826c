#include <stdlib.h>
#include <time.h>

struct deck { int cards[52], remaining; };

void shuffle(struct deck *d)
{
    for (int i = d->remaining - 1; i > 0; i--) {
        int j = rand() % (i + 1), t = d->cards[i];
        d->cards[i] = d->cards[j];
        d->cards[j] = t;
    }
}

int main(void)
{
    srand(time(NULL));
    struct deck d = {.remaining = 40};
    for (int i = 0; i < 52; i++) d.cards[i] = i;
    shuffle(&d);
}
