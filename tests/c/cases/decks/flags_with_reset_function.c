#include <stdlib.h>
#include <string.h>

int used[4], deck[4];

void clear(void) { memset(used, 0, sizeof used); }

void shuffle(void) {
  for (int i = 0; i < 4; i++) {
    int j;
    do j = rand() % 4;
    while (used[j]);
    used[j] = 1;
    deck[i] = j;
  }
}
