/* A new pack is shuffled before the seeding, and again before it is dealt. */
#include <stdlib.h>
#include <time.h>

void mix(int *a) {
  for (int i = 3; i > 0; i--) {
    int j = rand() % (i + 1), t = a[i];
    a[i] = a[j];
    a[j] = t;
  }
}

void open_pack(int *a) {
  for (int i = 0; i < 4; i++) a[i] = i + 1;
  mix(a);
}

int main(void) {
  int a[4];
  open_pack(a);
  srand(time(NULL));
#ifndef TOO_LATE
  mix(a);
#endif
}
