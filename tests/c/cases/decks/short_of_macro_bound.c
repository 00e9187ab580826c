#include <stdlib.h>
#define N 52

typedef struct {
  int r, s;
} Card;

void shuffle(Card deck[N]) {
  for (int i = 0; i < N - 2; i++) {
    int j = i + rand() % (N - 1 - i);
    Card t = deck[i];
    deck[i] = deck[j];
    deck[j] = t;
  }
}
