#include <stdlib.h>
#include <time.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void swap_random(int* a, int i) { swap(&a[i], &a[rand() % (i + 1)]); }

int main() {
  srand(time(NULL));
  int a[5] = {1, 2, 3, 4, 5};
  for (int i = 4; i > 0; i--) swap_random(a, i);
}
