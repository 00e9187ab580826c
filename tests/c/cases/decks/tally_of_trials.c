#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

int main() {
  int a[4], n = 4, c[4] = {0};
  srand(time(0));
  for (int t = 0; t < 3; t++) {
    for (int i = 0; i < n; i++) a[i] = i;
    for (int i = n - 1; i > 0; i--) swap(&a[i], &a[rand() % i]);
    c[a[0]]++;
  }
  printf("%d", c[0]);
}
