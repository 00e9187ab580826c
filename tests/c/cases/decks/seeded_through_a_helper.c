#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void seed(unsigned value) { srand(value); }

void mix(int a[], int n) {
  for (int i = n - 1; i > 0; i--) {
    int j = rand() % (i + 1), t = a[i];
    a[i] = a[j], a[j] = t;
  }
}

int main(void) {
  int cards[] = {1, 2, 3, 4};
  if (getchar() == '1') seed(time(NULL)); else seed(42);
  mix(cards, 4);
}
