#include <stdio.h>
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

int main() {
  srand(time(NULL));
  int d[52], h[5];
  for (int i = 0; i < 52; i++) d[i] = i + 1;
  shuffle(d, 52);
  int dealer = rand() % 4;
  for (int i = 0; i < 5; i++) {
    h[i] = d[i];
    d[i] = 0;
  }
  for (int i = 0; i < 5; i++) printf("%d %d", h[i], dealer);
}
