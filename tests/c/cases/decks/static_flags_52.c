#include <stdlib.h>
#include <time.h>

void shuffle(int deck[52]) {
  static char used[52];
  for (int i = 0; i < 52; i++) {
    int j;
    do j = rand() % 52;
    while (used[j]);
    used[j] = 1;
    deck[i] = j;
  }
}

int main() {
  int deck[52];
  srand(time(0));
  shuffle(deck);
  shuffle(deck);
}
