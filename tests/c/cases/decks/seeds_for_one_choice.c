#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void mix(int *a) {
  for (int i = 3; i > 0; i--) {
    int j = rand() % (i + 1), t = a[i];
    a[i] = a[j];
    a[j] = t;
  }
}

int main(void) {
  int a[4] = {1, 2, 3, 4};
  if (getchar() == 1) {
    srand(time(NULL));
    mix(a);
  } else {
    mix(a);
  }
}
