#include <stdlib.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void shuffle(int* a, int n) {
  for (int i = n - 1; i > 0; i--) swap(&a[i], &a[rand() % (i + 1)]);
}

void demo(int* a, int n) {
  shuffle(a, n);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++)
      if (a[j] > a[i]) swap(&a[i], &a[j]);
}

int main() {
  int a[4] = {1, 2, 3, 4};
  demo(a, 4);
}
