#include <no_such_screen.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
  open_screen();
  print_at(1, 1, "dealing");
  int hand[] = {2, 4, 6, 8, 10};
  srand(time(NULL));
  for (int i = 4; i > 0; i--) {
    int j = rand() % (i + 1);
    int t = hand[i];
    hand[i] = hand[j];
    hand[j] = t;
  }
}
