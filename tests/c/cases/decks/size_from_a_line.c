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
  char line[20];
  int n, a[60];
  fgets(line, sizeof line, stdin);
  sscanf(line, "%d", &n);
  for (int i = 0; i < n; i++) a[i] = i + 1;
  srand(time(0));
  mix(a, n + 1);
}
