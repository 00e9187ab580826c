#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

int main() {
  int a[5] = {1, 2, 3, 4, 5};
  srand(1);
  int x = rand() % 2;
  srand(time(0));
  for (int i = 4; i > 0; i--) swap(&a[i], &a[rand() % (i + 1)]);
  printf("%d", x);
}
