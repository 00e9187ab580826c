#include <stdlib.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void shuffle(int* deck) {
  for (int i = 52; i > 0; i--) swap(&deck[i], &deck[rand() % (i + 1)]);
}
