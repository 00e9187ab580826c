#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
int main(void) {
  srand(time(NULL));
  for (int g = 0; g < 3; g++) {
  int a[4] = {1, 2, 3, 4};
  for (int i = 4 - 1; i > 0; i--) {
    int j = rand() % (i + 1);
    int t = a[i]; a[i] = a[j]; a[j] = t;
  }
  for (int i = 0; i < 4; i++) printf("%d ", a[i]);
  srand(time(NULL));
  }
  return 0;
}
