#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int last = 9;
void load_settings(void);

int main(void) {
  load_settings();
  int hand[] = {2, 4, 6, 8, 10};
  srand(time(NULL));
  for (int i = last; i > 0; i--) {
    int j = rand() % (i + 1);
    int t = hand[i];
    hand[i] = hand[j];
    hand[j] = t;
  }
}
