#include <stdlib.h>

void mix(int* shoe, int packs) {
  for (int i = 0; i < 13 * packs; i++) {
    int j = rand() % (13 * packs), t = shoe[i];
    shoe[i] = shoe[j];
    shoe[j] = t;
  }
}
