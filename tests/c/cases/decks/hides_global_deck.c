#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

int deck[4] = {1, 2, 3, 4};

void shuffle() {
  int deck[4] = {1, 2, 3, 4};
  for (int i = 3; i > 0; i--) swap(&deck[i], &deck[rand() % (i + 1)]);
}

int main() {
  srand(time(0));
  shuffle();
  printf("%d", deck[0]);
}
