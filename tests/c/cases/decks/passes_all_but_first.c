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
  int deck[6] = {1, 2, 3, 4, 5, 6};
  shuffle(deck + 1, 5);
  for (int i = 0; i < 6; i++) printf("%d ", deck[i]);
}
