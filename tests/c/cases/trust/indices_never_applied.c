// The list of indices is shuffled fairly, but the cards are never copied back.
#include <stdlib.h>

void shuffle(int *deck, int n) {
  int order[64], dealt[64];
  for (int i = 0; i < n; i++) order[i] = i;
  for (int i = 1; i < n; i++) {
    int j = rand() % (i + 1), t = order[i];
    order[i] = order[j];
    order[j] = t;
  }
  for (int i = 0; i < n; i++) dealt[i] = deck[order[i]];
}
