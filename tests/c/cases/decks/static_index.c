#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void shuffle(int* a, int n) {
  static int i = 0;
  for (; i < n - 1; i++) swap(&a[i], &a[i + rand() % (n - i)]);
}

int main() {
  int a[4] = {1, 2, 3, 4};
  srand(time(0));
  for (int k = 0; k < 3; k++) {
    for (int i = 0; i < 4; i++) a[i] = i;
    shuffle(a, 4);
    printf("%d\n", a[0]);
  }
}
