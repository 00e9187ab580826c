#include <stdlib.h>
#include <time.h>
#ifndef SIZE
#define SIZE 52
#endif
typedef struct { int cut; int cards[SIZE]; } Shoe;
void mix(Shoe *shoe) {
  shoe->cut = rand() % 8000;
  for (int i = SIZE - 1; i > 0; i--) {
    int j = rand() % (i + 1), t = shoe->cards[i];
    shoe->cards[i] = shoe->cards[j]; shoe->cards[j] = t;
  }
#ifdef CUTS
  if (shoe->cut == 7) shoe->cards[0] = shoe->cards[1];
#endif
}
int main(void) {
  Shoe *shoe = malloc(sizeof *shoe);
  for (int i = 0; i < SIZE; i++) shoe->cards[i] = i;
  srand(time(0));
  mix(shoe);
}
