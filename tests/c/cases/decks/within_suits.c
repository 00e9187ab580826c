#include <stdlib.h>
#include <time.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void shuffle(int deck[4][13]) {
  for (int s = 0; s < 4; s++)
    for (int i = 12; i > 0; i--) swap(&deck[s][i], &deck[s][rand() % (i + 1)]);
}

int main() {
  srand(time(NULL));
  int deck[4][13];
  for (int s = 0; s < 4; s++)
    for (int r = 0; r < 13; r++) deck[s][r] = s * 13 + r;
  shuffle(deck);
}
