#include <stdlib.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void shuffle(int* a, int n) {
  static int left = -1;
  if (left < 0) left = n;
  while (left > 1) {
    int j = rand() % left;
    left--;
    swap(&a[j], &a[left]);
  }
}
