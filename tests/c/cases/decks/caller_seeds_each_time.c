#include <stdlib.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void shuffle(int* a, int n) {
  for (int i = n - 1; i > 0; i--) swap(&a[i], &a[rand() % (i + 1)]);
}

void new_game(int* a, int n) {
  srand(42);
  shuffle(a, n);
}

int main() {
  int a[4] = {1, 2, 3, 4};
  new_game(a, 4);
  new_game(a, 4);
}
