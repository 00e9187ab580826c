#include <stdio.h>
#include <stdlib.h>
#include <time.h>

struct Tile {
  int face;
  int left;
};

void mix(struct Tile* tiles, int count) {
  for (int i = count - 1; i > 0; i--) {
    int j = rand() % (i + 1);
    int face = tiles[i].face;
    tiles[i].face = tiles[j].face;
    tiles[j].face = face;
  }
}

int main(void) {
  struct Tile tiles[8];
  for (int i = 0; i < 8; i++) tiles[i] = (struct Tile){i, 40 * i};
  srand(time(NULL));
  mix(tiles, 8);
}
