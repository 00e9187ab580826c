#include <stdlib.h>

struct Card {
  int is_dealt;
};

void mix(struct Card* pile[], int n) {
  for (int i = 0; i < n; i++) {
    int j = rand() % n;
    while (pile[j]->is_dealt) j = rand() % n;
    struct Card* t = pile[i];
    pile[i] = pile[j], pile[j] = t;
  }
}
