#include <stdlib.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void fill(int* deck) {
  for (int i = 0; i < 30; i++) deck[i] = i;
}

void shuffle(int* deck) {
  for (int i = 19; i > 0; i--) swap(&deck[i], &deck[rand() % (i + 1)]);
}
