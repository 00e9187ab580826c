#include <stdio.h>
#include <stdlib.h>
#include <time.h>
void mix(int a[5]) {
#ifndef ONCE
  srand(time(0));
#endif
  for (int i = 4; i > 0; i--) {
    int j = rand() % (i + 1), t = a[i];
    a[i] = a[j]; a[j] = t;
  }
}
int main(void) {
  int a[5] = {1, 2, 3, 4, 5}, seats[2], players;
  srand(time(0));
  scanf("%d", &players);
  seats[players + 2] = 0;
  for (int round = 0; round < 3; round++) mix(a);
}
