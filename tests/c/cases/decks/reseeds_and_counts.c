#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int rounds;

void mix(int *a) {
  srand(time(NULL) + STEP);
  if (++rounds % 10 == 0) puts("Time for a break.");
  for (int i = 3; i > 0; i--) {
    int j = rand() % (i + 1), t = a[i];
    a[i] = a[j];
    a[j] = t;
  }
}

int main(void) {
  int a[4] = {1, 2, 3, 4};
  for (long double round = 0; round < 9; round++) mix(a);
}
