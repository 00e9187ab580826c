#include <stdlib.h>

void mix(int a[], int n, unsigned seed) {
  srand(seed);
  for (int i = n - 1; i > 0; i--) {
    int j = rand() % (i + 1), t = a[i];
    a[i] = a[j], a[j] = t;
  }
}

int main(void) {
  int cards[] = {1, 2, 3, 4};
  mix(cards, 4, 42);
}
