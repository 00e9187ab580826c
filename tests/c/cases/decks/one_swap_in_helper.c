#include <stdlib.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void swap_random(int* a, int n) { swap(&a[n - 1], &a[rand() % n]); }

void shuffle(int* a, int n) {
  for (int i = n; i > 1; i--) swap_random(a, i);
}
