#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int* piles[2];

void mix(int pile) {
  for (int i = 3; i > 0; i--) {
    int j = rand() % (i + 1);
    int t = piles[pile][i];
    piles[pile][i] = piles[pile][j];
    piles[pile][j] = t;
  }
}

int main(void) {
  for (int pile = 0; pile < 2; pile++) {
    piles[pile] = malloc(4 * sizeof(int));
    for (int i = 0; i < 4; i++) piles[pile][i] = 1 + 4 * pile + i;
  }
  srand(time(NULL));
  mix(1);
}
