#include <stdlib.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void shuffle(int* a) {
  for (int i = 9; i > 0; i--) swap(&a[i], &a[rand() % (i + 1)]);
}
