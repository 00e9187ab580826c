#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
int main(void) {
  int a[52]; for (int i = 0; i < 52; i++) a[i] = i;
  srand(time(NULL));
  int wins = 0;
  for (int r = 0; r < 5; r++) {
  for (int i = 52 - 1; i > 0; i--) {
    int j = rand() % (i + 1);
    int t = a[i]; a[i] = a[j]; a[j] = t;
  }
  if (a[0] > a[1]) wins++;
  }
  printf("%d", wins);
  return 0;
}
