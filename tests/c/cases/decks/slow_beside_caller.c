#include <stdlib.h>

int pile[6] = {1, 2, 3, 4, 5, 6};

void cut(void) {
  for (volatile int pause = 0; pause < 100000; pause++) continue;
  int j = rand() % 6;
  for (int i = 0; i < 6; i++) {
    int k = (i * j) % 6, t = pile[i];
    pile[i] = pile[k];
    pile[k] = t;
  }
}

int take(void) {
  cut();
  int top = pile[0];
  pile[0] = pile[1];
  return top;
}
