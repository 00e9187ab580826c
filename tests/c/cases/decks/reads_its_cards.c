#include <stdio.h>
#include <stdlib.h>
#include <time.h>
void mix(int *a, int n) {
  for (int i = n - 1; i > 0; i--) {
    int j = rand() % (i + 1), t = a[i];
    a[i] = a[j]; a[j] = t;
  }
}
int main(void) {
  int n, a[60];
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  srand(time(0));
  mix(a, n + EXTRA);
}
