#include <stdlib.h>

struct card { int face; int key; };

static int by_key(const void *a, const void *b) { return ((const struct card *)a)->key - ((const struct card *)b)->key; }

void shuffle(struct card *deck, int n)
{
    for (int i = 0; i < n; i++) deck[i].key = rand() % 20;
    qsort(deck, n, sizeof *deck, by_key);
}
