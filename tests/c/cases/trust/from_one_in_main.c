#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
int main(void) {
  int a[5] = {0, 1, 2, 3, 4};
  srand(time(NULL));
  for (int i = 4; i > 1; i--) { int j = 1 + rand() % i; int t = a[i]; a[i] = a[j]; a[j] = t; }
  for (int i = 1; i <= 4; i++) printf("%d", a[i]);
  return 0;
}
