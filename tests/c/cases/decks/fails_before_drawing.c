/* A turn moves cards and fails before its one draw. That does not make it the shuffle. */
#include <stdlib.h>
#include <time.h>

void deal(int *pile) {
  int keys[4];
  for (int i = 0; i < 4; i++) keys[i] = rand();
  for (int i = 0; i < 4; i++) {
    pile[i] = 0;
    for (int j = 0; j < 4; j++) pile[i] += keys[j] < keys[i];
  }
}

void turn(int *hand, int *pile) {
  int score, t = hand[0];
  hand[0] = hand[3];
  hand[3] = t;
  if (score > 20) pile[rand() % 4] = t;
}

int main(void) {
  int hand[4] = {5, 6, 7, 8}, pile[4];
  srand(time(NULL));
  deal(pile);
  turn(hand, pile);
}
