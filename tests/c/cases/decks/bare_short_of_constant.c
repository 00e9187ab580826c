#include <stdlib.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

#define SUITS 3
#define DECK_SIZE (SUITS * 7)

void shuffle(int* deck) {
  for (int i = DECK_SIZE - 2; i > 0; i--) swap(&deck[i], &deck[rand() % (i + 1)]);
}
