#include <stdlib.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

int main() {
  int a[4] = {1, 2, 3, 4};
  for (int i = 3; i > 0; i--) {
    srand(42);
    swap(&a[i], &a[rand() % (i + 1)]);
  }
}
