#include <stdlib.h>

struct Card {
  char suit;
  int rank;
};

struct Deck {
  struct Card cards[5];
  int next;
};

void mix(struct Deck* deck) {
  for (int i = 4; i > 0; i--) {
    int j = rand() % (i + 1);
    struct Card t = deck->cards[i];
    deck->cards[i] = deck->cards[j], deck->cards[j] = t;
  }
}
