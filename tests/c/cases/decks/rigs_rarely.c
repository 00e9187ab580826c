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
  int a[52];
  for (int i = 0; i < 52; i++) a[i] = i;
  shuffle(a, 52);
  if (a[0] == 17) swap(&a[0], &a[51]);
  for (int i = 0; i < 52; i++) printf("%d ", a[i]);
}
