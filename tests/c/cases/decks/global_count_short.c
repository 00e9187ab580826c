#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

int deck[52], n = 51;

void shuffle(void) {
  for (int i = n - 1; i > 0; i--) swap(&deck[i], &deck[rand() % (i + 1)]);
}

int main() {
  srand(time(NULL));
  for (int i = 0; i <= n; i++) deck[i] = i + 1;
  shuffle();
  for (int i = 0; i <= n; i++) printf("%d ", deck[i]);
}
