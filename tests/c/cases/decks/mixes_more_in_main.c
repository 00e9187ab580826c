#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void mix(int* cards, int count) {
  for (int i = count - 1; i > 0; i--) {
    int j = rand() % (i + 1);
    int t = cards[i];
    cards[i] = cards[j];
    cards[j] = t;
  }
}

int main(void) {
  int cards[] = {1, 2, 3, 4};
  srand(time(NULL));
  mix(cards, 4);
  for (int i = 0; i < 4; i++) {
    int j = rand() % 4;
    int t = cards[i];
    cards[i] = cards[j];
    cards[j] = t;
  }
}
