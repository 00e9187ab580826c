// The list of indices is shuffled fairly, but it runs from 1, so the last index is past the deck.
#include <stdlib.h>

void shuffle(int *deck, int n) {
  int order[64], dealt[64];
  for (int i = 0; i < n; i++) order[i] = i + 1;
  for (int i = 1; i < n; i++) {
    int j = rand() % (i + 1), t = order[i];
    order[i] = order[j];
    order[j] = t;
  }
  for (int i = 0; i < n; i++) dealt[i] = deck[order[i]];
  for (int i = 0; i < n; i++) deck[i] = dealt[i];
}
