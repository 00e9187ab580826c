#include <stdlib.h>
#include <time.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void shuffle(int* a, int n) {
  for (int i = n - 1; i > 0; i--) swap(&a[i], &a[rand() % (i + 1)]);
}

void rig(int* a, int n) {
  shuffle(a, n);
  for (int i = 0; i < n; i++)
    if (a[i] == 1) swap(&a[0], &a[i]);
}

int main() {
  int a[4] = {1, 2, 3, 4};
  srand(time(0));
  rig(a, 4);
}
