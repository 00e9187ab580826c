#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
  int numbers[100];
  int read = 0;
  while (scanf("%d", &numbers[read]) == 1) read++;
  srand(time(NULL));
  for (int i = read - 2; i > 0; i--) {
    int j = rand() % (i + 1);
    int t = numbers[i];
    numbers[i] = numbers[j];
    numbers[j] = t;
  }
}
