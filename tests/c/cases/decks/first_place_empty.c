#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

int a[52];

void shuffle(void) {
  for (int i = 51; i > 1; i--) swap(&a[i], &a[1 + rand() % i]);
}

int main() {
  srand(time(NULL));
  for (int i = 1; i < 52; i++) a[i] = i;
  shuffle();
  for (int i = 0; i < 52; i++) printf("%d ", a[i]);
}
