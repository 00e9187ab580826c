#include <stdio.h>
#include <stdlib.h>
#include <time.h>

char is_open[11][11];

void dig(int row, int column) {
  int ways[] = {0, 1, 2, 3};
  is_open[row][column] = 1;
  for (int i = 3; i > 0; i--) {
    int j = rand() % (i + 1);
    int t = ways[i];
    ways[i] = ways[j];
    ways[j] = t;
  }
  for (int i = 0; i < 4; i++) {
    int to_row = row + 2 * (ways[i] == 0) - 2 * (ways[i] == 1);
    int to_column = column + 2 * (ways[i] == 2) - 2 * (ways[i] == 3);
    if (to_row >= 0 && to_row < 11 && to_column >= 0 && to_column < 11 && !is_open[to_row][to_column]) {
      is_open[(row + to_row) / 2][(column + to_column) / 2] = 1;
      dig(to_row, to_column);
    }
  }
}

int main(void) {
  srand(time(NULL));
  dig(1, 1);
}
