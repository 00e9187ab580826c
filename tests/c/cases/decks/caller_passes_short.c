#include <stdlib.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void shuffle(int* a, int n) {
  for (int i = n - 1; i > 0; i--) swap(&a[i], &a[rand() % (i + 1)]);
}

void shuffle_deck(int deck[52]) { shuffle(deck, 51); }
