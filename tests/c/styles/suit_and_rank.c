/* Draws a suit and a rank until that card is new. The draw is written twice, and in a helper. */
#include <stdlib.h>
#include <time.h>

struct card { int suit, rank; };

static int below(int m) { return rand() % m; }

void deal(struct card deck[52]) {
  char seen[4][13] = {{0}};
  for (int i = 0; i < 52; i++) {
    int suit = below(4), rank = below(13);
    while (seen[suit][rank]) { suit = below(4); rank = below(13); }
    seen[suit][rank] = 1;
    deck[i].suit = suit;
    deck[i].rank = rank + 2;
  }
}

int main(void) { struct card deck[52]; srand(time(NULL)); deal(deck); }
