#include <stdlib.h>
#include <time.h>

void mix(int a[], int n) {
  srand(time(NULL));
  for (int i = n - 1; i > 0; i--) {
    int j = rand() % (i + 1), t = a[i];
    a[i] = a[j], a[j] = t;
  }
}

int main(void) {
  int cards[] = {1, 2, 3, 4, 5};
  for (int round = 0; round < 3; round++) mix(cards, 4);
}
