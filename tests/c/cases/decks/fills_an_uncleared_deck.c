#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int deck[4];

void mix(void) {
  for (int card = 1; card <= 4; card++) {
    int place;
    do place = rand() % 4;
    while (deck[place] != 0);
    deck[place] = card;
  }
}

int main(void) {
  srand(time(NULL));
  do {
#ifdef CLEARS
    for (int place = 0; place < 4; place++) deck[place] = 0;
#endif
    mix();
  } while (getchar() == 'y');
}
