#include <stdlib.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

enum { SUITS = 4, RANKS = 13 };

typedef int Pack[SUITS * RANKS];

void shuffle(Pack deck) {
  for (int i = 50; i > 0; i--) swap(&deck[i], &deck[rand() % (i + 1)]);
}
