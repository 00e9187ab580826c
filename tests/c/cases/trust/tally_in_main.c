#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
int main(void) {
  int cnt[3] = {0};
  srand(time(NULL));
  for (int k = 0; k < 1000; k++) {
  int a[3] = {0,1,2};
  for (int i = 3 - 1; i > 0; i--) {
    int j = rand() % 3;
    int t = a[i]; a[i] = a[j]; a[j] = t;
  }
  cnt[a[0]]++;
  }
  printf("%d", cnt[0]);
  return 0;
}
