#include <stdlib.h>
#include <string.h>

void shuffle(int* a, int n) {
  static int next = 0;
  int pool[52];
  memcpy(pool, a, n * sizeof *a);
  for (int left = n; left > 0; left--) {
    int j = rand() % left;
    a[next++] = pool[j];
    pool[j] = pool[left - 1];
  }
}
