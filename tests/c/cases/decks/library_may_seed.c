#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void start_game(void);

int main(void) {
  start_game();
  int hand[] = {2, 4, 6, 8, 10};
  for (int i = 4; i > 0; i--) {
    int j = rand() % (i + 1);
    int t = hand[i];
    hand[i] = hand[j];
    hand[j] = t;
  }
}
