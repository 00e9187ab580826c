#include <stdlib.h>
#include <time.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void shuffle(int* deck) {
  for (int i = 0; i < 51; i++) deck[i] = i + 1;
  for (int i = 50; i > 0; i--) swap(&deck[i], &deck[rand() % (i + 1)]);
}

int main() {
  srand(time(NULL));
  int deck[52];
  shuffle(deck);
}
