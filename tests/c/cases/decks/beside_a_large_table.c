#include <stdlib.h>
#include <time.h>

int seen[10000000];

void mix(int* a, int n) {
  for (int i = n - 1; i > 0; i--) {
    int j = rand() % (i + 1), t = a[i];
    a[i] = a[j];
    a[j] = t;
#ifdef USE
    seen[j] = 1;
#endif
  }
}

int main(void) {
  int a[] = {1, 2, 3, 4};
  srand(time(NULL));
  mix(a, 4);
  seen[a[0]]++;
}
