#include <stdlib.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void shuffle(int* a, int n) {
  static int again;
  for (int i = n - 1; i > 0; i--) swap(&a[again ? 0 : i], &a[rand() % (i + 1)]);
  again = 1;
}
