#include <stdlib.h>
#include <string.h>
typedef struct { int rank, is_placed; } Card;
void mix(Card *deck[4]) {
  Card *mixed[4] = {0};
  for (int i = 0, j; i < 4; i++) {
    do j = rand() % 4; while (mixed[j]);
    mixed[j] = deck[i];
    mixed[j]->is_placed = -1;
  }
  memcpy(deck, mixed, sizeof mixed);
}
