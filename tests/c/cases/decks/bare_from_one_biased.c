#include <stdlib.h>

void mix(int* a) {
  for (int i = 1; i <= 10; i++) {
    int j = 1 + rand() % 10, t = a[i];
    a[i] = a[j];
    a[j] = t;
  }
}
