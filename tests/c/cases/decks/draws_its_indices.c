#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void mix(const int* from, int* to) {
  int order[52];
  char used[52] = {0};
  for (int i = 0; i < 52; i++) {
    int index;
    do index = rand() % 52;
    while (used[index]);
    used[index] = 1;
    order[i] = index;
  }
  for (int i = 0; i < 52; i++) to[i] = from[order[i]];
}

int main(void) {
  int pack[52], mixed[52];
  for (int i = 0; i < 52; i++) pack[i] = 100 + 2 * i;
  srand(time(NULL));
  mix(pack, mixed);
}
