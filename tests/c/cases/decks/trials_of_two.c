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
  int c[2] = {0};
  for (int t = 0; t < 60000; t++) {
    int a[2] = {0, 1};
    shuffle(a, 2);
    c[a[0]]++;
  }
}
