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

int main() {
  int a[4] = {1, 2, 3, 4};
  do shuffle(a, 4);
  while (a[0] == 1);
  for (int i = 0; i < 4; i++) printf("%d", a[i]);
}
