#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

int a[100];

void shuffle(int n) {
  for (int i = n; i >= 1; i--) swap(&a[i], &a[rand() % (i + 1)]);
}

int main() {
  srand(time(NULL));
  for (int i = 1; i <= 5; i++) a[i] = i;
  shuffle(5);
  for (int i = 1; i <= 5; i++) printf("%d ", a[i]);
}
