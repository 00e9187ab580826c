#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int main() {
  char d[4][8];
  for (int i = 0; i < 4; i++) sprintf(d[i], "%dH", i + 2);
  srand(time(0));
  for (int i = 3; i > 0; i--) {
    int j = rand() % (i + 1);
    char t[8];
    memcpy(t, d[i], 8);
    memmove(d[i], d[j], 8);
    memcpy(d[j], t, 8);
  }
}
