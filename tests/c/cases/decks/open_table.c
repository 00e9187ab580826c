#include <stdlib.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void shuffle(int deck[][13]) {
  for (int i = 51; i > 0; i--) {
    int j = rand() % (i + 1);
    swap(&deck[i / 13][i % 13], &deck[j / 13][j % 13]);
  }
}
