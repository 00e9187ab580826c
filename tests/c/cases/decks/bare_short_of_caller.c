#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void shuffle(int* a) {
  for (int i = 5; i > 0; i--) swap(&a[i], &a[rand() % (i + 1)]);
}

int main() {
  srand(time(NULL));
  int players, cards[7] = {1, 2, 3, 4, 5, 6, 7};
  scanf("%d", &players);
  shuffle(cards);
}
