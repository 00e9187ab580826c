#include <stdio.h>
#include <stdlib.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void shuffle(int* a, int n) {
  FILE* f = fopen("/dev/urandom", "rb");
  for (int i = n - 1; i > 0; i--) {
    unsigned r;
    fread(&r, 4, 1, f);
    swap(&a[i], &a[r % (i + 1)]);
  }
  fclose(f);
}
