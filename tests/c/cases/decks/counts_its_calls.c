#include <stdio.h>
#include <stdlib.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

int calls;

void shuffle(int* a, int n) {
  printf("shuffle %d\n", ++calls);
  for (int i = n - 1; i > 0; i--) swap(&a[i], &a[rand() % (i + 1)]);
}
