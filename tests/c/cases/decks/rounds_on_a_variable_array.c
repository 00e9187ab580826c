#include <stdlib.h>
#include <time.h>
struct Tile { int face, owner; };
int main(void) {
  int size = 6;
  struct Tile tiles[size];
  srand(time(0));
  for (int round = 0; round < 3; round++) {
    for (int i = 0; i < 6; i++) tiles[i].face = i + 1;
    for (int i = 5; i > 0; i--) {
      int j = rand() % (i + 1);
      struct Tile t = tiles[i];
      tiles[i] = tiles[j]; tiles[j] = t;
    }
  }
}
