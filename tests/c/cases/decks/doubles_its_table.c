#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int table[32];

void prepare(void) {
  for (int i = 0; i < 16; i++) table[i] = i;
  for (int i = 15; i > 0; i--) {
    int j = rand() % (i + 1);
    int t = table[i];
    table[i] = table[j];
    table[j] = t;
  }
  for (int i = 0; i < 16; i++) table[16 + i] = table[i];
}

int main(void) {
  srand(time(NULL));
  prepare();
}
