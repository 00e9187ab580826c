#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
  int field[25] = {0};
  for (int i = 0; i < 5; i++) field[i] = 1;
  srand(time(NULL));
  for (int i = 24; i > 0; i--) {
    int j = rand() % (i + 1);
    int t = field[i];
    field[i] = field[j];
    field[j] = t;
  }
}
