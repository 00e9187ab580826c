#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void mix(int places[][13]) {
  for (int card = 1; card <= 52; card++) {
    int row, column;
    do {
      row = rand() % 4;
      column = rand() % 13;
    } while (places[row][column] != 0);
    places[row][column] = card;
  }
}

int main(void) {
  int places[4][13];
  srand(time(NULL));
  mix(places);
}
