#include <stdlib.h>

struct Shoe {
  int* cards;
  int packs, cut;
};

void mix(struct Shoe* shoe) {
  for (int i = 0; i < 52 * shoe->packs; i++) shoe->cards[i] = i;
  for (int i = 52 * shoe->packs - 1; i > shoe->cut; i--) {
    int j = rand() % (i + 1), t = shoe->cards[i];
    shoe->cards[i] = shoe->cards[j], shoe->cards[j] = t;
  }
}
