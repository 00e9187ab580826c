/* Only the first four places of the bag are shuffled, and the dealer is no shuffle at all. */
#include <stdlib.h>
#include <time.h>

int bag[8] = {1, 2, 3, 4, 5, 6, 7, 0};
int next;

void mix(void) {
  for (int i = 3; i > 0; i--) {
    int j = rand() % (i + 1), t = bag[i];
    bag[i] = bag[j];
    bag[j] = t;
  }
}

int take(void) {
  if (next > 6) {
    mix();
    next = 0;
  }
  return bag[next++];
}
