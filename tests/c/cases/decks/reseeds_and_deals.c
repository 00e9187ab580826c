#include <stdlib.h>
#include <time.h>

void mix(int a[], int n) {
  srand(time(NULL));
  for (int i = 0; i < n; i++) a[i] += rand() % n;
}
