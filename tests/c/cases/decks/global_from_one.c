#include <stdlib.h>

int a[6];

void mix(void) {
  for (int i = 1; i < 6; i++) {
    int j = 1 + rand() % 5, t = a[i];
    a[i] = a[j], a[j] = t;
  }
}
