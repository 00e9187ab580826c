#include <stdio.h>
#include <stdlib.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void shuffle(int* a, int n) {
  for (int i = n - 1; i > 0; i--) swap(&a[i], &a[rand() % (i + 1)]);
}

int by_rank(const void* x, const void* y) { return *(const int*)x % 13 - *(const int*)y % 13; }

int main() {
  int a[52];
  for (int i = 0; i < 52; i++) a[i] = i;
  shuffle(a, 52);
  qsort(a, 5, sizeof *a, by_rank);
  for (int i = 0; i < 5; i++) printf("%d ", a[i]);
}
