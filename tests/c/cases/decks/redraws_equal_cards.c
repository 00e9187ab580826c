#include <stdlib.h>
#include <string.h>
#include <time.h>

void shuffle(int* a, int n) {
  int b[52];
  for (int i = 0; i < n; i++) {
    int j, seen;
    do {
      j = rand() % n;
      seen = 0;
      for (int k = 0; k < i; k++)
        if (b[k] == a[j]) seen = 1;
    } while (seen);
    b[i] = a[j];
  }
  memcpy(a, b, n * sizeof *a);
}

int main() {
  int a[4] = {1, 1, 2, 3};
  srand(time(0));
  shuffle(a, 4);
}
