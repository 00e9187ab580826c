#include <stdlib.h>
#include <time.h>

void mix(int *a, int n) {
  for (int i = n; i > 1; i--) {
    int j = 1 + rand() % i, t = a[i];
    a[i] = a[j];
    a[j] = t;
  }
}

int main(void) {
  int a[5] = {-1, 1, 2, 3, 4};
  srand(time(NULL));
  mix(a, 4);
}
