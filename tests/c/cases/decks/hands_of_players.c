#include <stdlib.h>
#include <time.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

struct P {
  int hand[13];
} p[4];

void mix(void) {
  for (int i = 51; i > 0; i--) {
    int j = rand() % (i + 1);
    swap(&p[i / 13].hand[i % 13], &p[j / 13].hand[j % 13]);
  }
}

int main() {
  srand(time(NULL));
  for (int i = 0; i < 52; i++) p[i / 13].hand[i % 13] = i;
  mix();
}
