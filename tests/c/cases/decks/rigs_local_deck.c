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

void play(void) {
  int a[4] = {1, 2, 3, 4};
  shuffle(a, 4);
  if (a[0] == 4) swap(&a[0], &a[3]);
  printf("%d", a[0]);
}

int main() { play(); }
