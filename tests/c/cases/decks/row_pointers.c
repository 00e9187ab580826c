#include <stdlib.h>
#include <time.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void mix(int** t) {
  for (int i = 51; i > 0; i--) {
    int j = rand() % (i + 1);
    swap(&t[i / 13][i % 13], &t[j / 13][j % 13]);
  }
}

int main() {
  srand(time(NULL));
  int* t[4];
  for (int s = 0; s < 4; s++) {
    t[s] = malloc(13 * sizeof(int));
    for (int i = 0; i < 13; i++) t[s][i] = 13 * s + i;
  }
  mix(t);
}
