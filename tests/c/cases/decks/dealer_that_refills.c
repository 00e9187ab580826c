#include <stdlib.h>
static int pile[60], left, used[60], spent;
static void mix(void) {
  for (int i = left - 1; i > 0; i--) {
    int j = rand() % (i + 1), t = pile[i];
    pile[i] = pile[j]; pile[j] = t;
  }
}
void discard(int card) { used[spent++] = card; }
void put_back(int card) { pile[left++] = card; }
void refill(void) {
  if (left > 0 || spent <= 1) return;
  for (int i = 0; i + 1 < spent; i++) pile[left++] = used[i];
  mix();
}
