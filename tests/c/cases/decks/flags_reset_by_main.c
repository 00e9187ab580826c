#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int used[4], deck[4];

void shuffle(void) {
  for (int i = 0; i < 4; i++) {
    int j;
    do j = rand() % 4;
    while (used[j]);
    used[j] = 1;
    deck[i] = j;
  }
}

int main() {
  srand(time(0));
  for (int game = 0; game < 2; game++) {
    memset(used, 0, sizeof used);
    shuffle();
    printf("%d\n", deck[0]);
  }
}
