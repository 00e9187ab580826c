#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
  int a[4] = {1, 2, 3, 4};
  srand(time(NULL));
  for (int i = 3; i > 0; i--) {
    int j = rand() % (i + 1), t = a[i];
    a[i] = a[j];
    a[j] = t;
  }
  printf("%d\n", a[0]);
  return getchar() == 'y' ? main() : 0;
}
