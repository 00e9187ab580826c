#include <stdlib.h>
#include <time.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void shuffle(int* a, int n) {
  time_t t = time(0);
  srand(localtime(&t)->tm_sec);
  for (int i = n - 1; i > 0; i--) swap(&a[i], &a[rand() % (i + 1)]);
}
