#include <stdlib.h>
#include <time.h>
#ifndef RANGE
#define RANGE (i + 1)
#endif
void mix(int *a, int n) {
  for (int i = n - 1; i > 0; i--) {
    int j = rand() % RANGE, t = a[i];
    a[i] = a[j]; a[j] = t;
  }
}
int numbers[5000];
int main(void) {
  for (int i = 0; i < 5000; i++) numbers[i] = i;
  srand(time(0));
  mix(numbers, 5000);
}
