#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void scramble(int tiles[4][4]) {
  int row = 3, column = 3;
  for (int move = 0; move < 5000; move++) {
    int way = rand() % 4;
    int to_row = row + (way == 0) - (way == 1);
    int to_column = column + (way == 2) - (way == 3);
    if (to_row < 0 || to_row > 3 || to_column < 0 || to_column > 3) continue;
    tiles[row][column] = tiles[to_row][to_column];
    tiles[to_row][to_column] = 0;
    row = to_row;
    column = to_column;
  }
}

int main(void) {
  int tiles[4][4];
  for (int i = 0; i < 16; i++) tiles[i / 4][i % 4] = (i + 1) % 16;
  srand(time(NULL));
  scramble(tiles);
}
