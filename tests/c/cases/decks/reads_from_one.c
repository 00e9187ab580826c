#include <stdio.h>
#include <stdlib.h>
#include <time.h>
void mix(int *a, int n) {
  for (int i = FIRST + n - 1; i > FIRST; i--) {
    int j = FIRST + rand() % (i - FIRST + 1), t = a[i];
    a[i] = a[j]; a[j] = t;
  }
}
int main(void) {
  int n, a[61];
  scanf("%d", &n);
  for (int i = 1; i <= n; i++) scanf("%d", &a[i]);
  srand(time(0));
  mix(a, n);
}
