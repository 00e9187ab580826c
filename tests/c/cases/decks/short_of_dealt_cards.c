#include <stdio.h>
#include <stdlib.h>

typedef struct {
  const char *face;
  const char *suit;
} Card;

void fillDeck(Card *const wDeck, const char *wFace[], const char *wSuit[]) {
  for (size_t i = 0; i < 52; ++i) {
    wDeck[i].face = wFace[i % 13];
    wDeck[i].suit = wSuit[i / 13];
  }
}

void shuffle(Card *const wDeck) {
  for (size_t i = 1; i < 48; ++i) {
    size_t j = rand() % (i + 1);
    Card temp = wDeck[i];
    wDeck[i] = wDeck[j];
    wDeck[j] = temp;
  }
}

void deal(const Card *const wDeck) {
  for (size_t i = 0; i < 52; ++i) printf("%5s of %-8s", wDeck[i].face, wDeck[i].suit);
}
