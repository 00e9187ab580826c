#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
  int hand[] = {2, 4, 6, 8, 10};
  srand(time(NULL));
  for (int i = 4; i > 0; i--) {
    int j = random(i + 1);
    int t = hand[i];
    hand[i] = hand[j];
    hand[j] = t;
  }
}
