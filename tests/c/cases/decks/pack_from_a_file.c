#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
  int pack[60];
  int read = 0;
  FILE* file = fopen("pack.txt", "r");
  while (fscanf(file, "%d", &pack[read]) == 1) read++;
  srand(time(NULL));
  for (int i = 51; i > 0; i--) {
    int j = rand() % (i + 1);
    int t = pack[i];
    pack[i] = pack[j];
    pack[j] = t;
  }
}
