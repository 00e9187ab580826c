#include <stdio.h>
#include <stdlib.h>
void open_table(int cards[12], int players) {
  for (int i = 0; i < 12; i++) {
    int j = rand() % 12, t = cards[i];
    cards[i] = cards[j]; cards[j] = t;
  }
  printf("%d cards each\n", 12 / players);
}
