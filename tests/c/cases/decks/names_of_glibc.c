#include <stdlib.h>
#include <string.h>

int index;

int select(int bound) { return rand() % bound; }

void mix(int a[], int n) {
  for (int i = n - 1; i > 0; i--) {
    int t = a[i];
    index = select(i + 1);
    a[i] = a[index], a[index] = t;
  }
}
