#include <stdlib.h>
#include <string.h>
#include <time.h>

void shuffle(int* a, int n) {
  static int used[52];
  int b[52];
  for (int i = 0; i < n; i++) {
    int j;
    do j = rand() % n;
    while (used[j]);
    used[j] = 1;
    b[i] = a[j];
  }
  memcpy(a, b, n * sizeof(int));
}

int main() {
  int a[4] = {1, 2, 3, 4};
  srand(time(0));
  shuffle(a, 4);
  shuffle(a, 4);
}
