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
  int deck[52];
  for (int i = 0; i < 52; i++) deck[i] = i;
  shuffle(deck, 51);
  for (int i = 0; i < 52; i++) printf("%d ", deck[i]);
}
