#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
  int cups[] = {0, 1, 2, 3};
  srand(time(NULL));
  for (int round = 0; round < 3; round++) {
    for (int i = 3; i > 0; i--) {
      int j = rand() % (i + 1);
      int t = cups[i];
      cups[i] = cups[j];
      cups[j] = t;
    }
    if (cups[0] == 0) break;
  }
}
