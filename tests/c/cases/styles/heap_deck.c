#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct { int value; char suit; } card_t;
typedef struct { card_t **cards; size_t n_cards; int shuffles; } deck_t;

static void note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
}

static size_t pick(size_t bound)
{
    size_t mask = 1, r;
    while (mask < bound) mask = 2 * mask + 1;
    do r = random() & mask; while (r >= bound);
    return r;
}

void shuffle(deck_t *d)
{
    assert(d != NULL);
    for (size_t i = d->n_cards; i-- > 1;) {
        size_t j = pick(i + 1);
        card_t *t = d->cards[i];
        d->cards[i] = d->cards[j];
        d->cards[j] = t;
        note("%zu <-> %zu: %d\n", i, j, 0);
    }
    d->shuffles++;
}

int main(void)
{
    srandom(time(NULL));
    deck_t *d = calloc(1, sizeof *d);
    for (int i = 0; i < 20; i++) {
        d->cards = realloc(d->cards, ++d->n_cards * sizeof *d->cards);
        d->cards[i] = malloc(sizeof(card_t));
        d->cards[i]->value = i % 5;
        d->cards[i]->suit = "cdhs"[i / 5];
    }
    shuffle(d);
}
