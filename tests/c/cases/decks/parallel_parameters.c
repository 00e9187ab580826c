#include <stdlib.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void shuffle(int* id, int* score, int n) {
  for (int i = n - 1; i > 0; i--) {
    swap(&id[i], &id[rand() % (i + 1)]);
    swap(&score[i], &score[rand() % (i + 1)]);
  }
}
