#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

void rest(void) { sleep(1); }

void mix(int* a, int n) {
  srand(time(NULL));
  for (int i = n - 1; i > 0; i--) {
    int j = rand() % (i + 1), t = a[i];
    a[i] = a[j];
    a[j] = t;
  }
}

int main(void) {
  int a[] = {1, 2, 3, 4};
  for (int round = 0; round < 3; round++) {
    mix(a, 4);
    printf("%d\n", a[0]);
    rest();
  }
}
