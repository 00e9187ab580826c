#include <stdlib.h>
#include <time.h>
#include <unistd.h>

void mix(int *a) {
  for (int i = 3; i > 0; i--) {
    srand(time(NULL));
    int j = rand() % (i + 1), t = a[i];
    a[i] = a[j];
    a[j] = t;
  }
}

int main(void) {
  int a[4] = {1, 2, 3, 4};
  for (int round = 0; round < 3; round++) {
    mix(a);
    sleep(2);
  }
}
