/* It looks at its tiles, so sixteen have too many states. */
#include <stdlib.h>
#include <time.h>

int blank;

void mix(int *tiles, int count) {
  for (int i = 0; i < count; i++) {
    int j = rand() % count, t = tiles[i];
    tiles[i] = tiles[j];
    tiles[j] = t;
  }
  for (int i = 0; i < count; i++)
    if (tiles[i] == 1) blank = i;
}

int main(void) {
  int tiles[16];
  for (int i = 0; i < 16; i++) tiles[i] = i + 1;
  srand(time(NULL));
  mix(tiles, 16);
}
