#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
  int gives_to[] = {0, 1, 2, 3, 4};
  int has_own;
  srand(time(NULL));
  do {
    for (int i = 4; i > 0; i--) {
      int j = rand() % (i + 1);
      int t = gives_to[i];
      gives_to[i] = gives_to[j];
      gives_to[j] = t;
    }
    has_own = 0;
    for (int i = 0; i < 5; i++) has_own |= gives_to[i] == i;
  } while (has_own);
}
