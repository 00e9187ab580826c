#include <stdio.h>
#include <stdlib.h>
#include <time.h>

struct card {
  int rank, suit;
};

#if defined TEXT
const char *deck[5] = {"", "Ace", "King", "Queen", "Jack"};
#elif defined END
int deck[5] = {1, 2, 3, 4, -1};
#else
struct card deck[5] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {2, 0}};
#endif

void mix(void) {
  for (int i = FIRST + 3; i > FIRST; i--) {
    int j = FIRST + rand() % (i + 1 - FIRST);
    typeof(deck[0]) t = deck[i];
    deck[i] = deck[j];
    deck[j] = t;
  }
}

int main(void) {
  srand(time(NULL));
  mix();
}
