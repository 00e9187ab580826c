#include <stdlib.h>
#include <time.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

unsigned seed;

void shuffle(int* a, int n) {
  srand(seed);
  for (int i = n - 1; i > 0; i--) swap(&a[i], &a[rand() % (i + 1)]);
}

int main() {
  int a[4] = {1, 2, 3, 4};
  seed = time(0);
  shuffle(a, 4);
  shuffle(a, 4);
}
