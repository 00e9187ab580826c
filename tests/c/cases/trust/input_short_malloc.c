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
  int n; scanf("%d", &n); int *a = malloc(n); for (int i = 0; i < n; i++) a[i] = i;
  srand(time(NULL));
  shuffle(a, n);
  for (int i = 0; i < 4; i++) printf("%d ", a[i]);
  return 0;
}
