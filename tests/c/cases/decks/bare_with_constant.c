#include <stdlib.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

enum { NUM_CARDS = 51 };

void shuffle(int* deck) {
  for (int i = NUM_CARDS - 1; i > 0; i--) swap(&deck[i], &deck[rand() % (i + 1)]);
}
