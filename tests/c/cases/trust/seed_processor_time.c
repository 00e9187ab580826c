#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
void shuffle(int *a, int n) {
  for (int i = n - 1; i > 0; i--) {
    int j = rand() % (i + 1);
    int t = a[i]; a[i] = a[j]; a[j] = t;
  }
}
int main(void) {
  int a[4] = {1, 2, 3, 4};
  srand(clock() / CLOCKS_PER_SEC);
  shuffle(a, 4);
  for (int i = 0; i < 4; i++) printf("%d ", a[i]);
  return 0;
}
