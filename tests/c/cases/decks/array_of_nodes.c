#include <stdlib.h>
#include <time.h>
typedef struct Tile { int pips; struct Tile *next; } Tile;
void stir(Tile *tiles) {
  for (int i = 0; i < 28; i++) {
    int j = rand() % 28;
    Tile t = tiles[i]; tiles[i] = tiles[j]; tiles[j] = t;
  }
}
#ifndef ALONE
int main(void) {
  Tile *tiles = calloc(28, sizeof *tiles);
  for (int i = 0; i < 28; i++) tiles[i].pips = i + 1;
  srand(time(0));
  stir(tiles);
}
#endif
