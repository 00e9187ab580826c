#include <stdlib.h>
#include <time.h>

void shuffle(const int* in, int* out, int n) {
  for (int i = 0; i < n; i++) {
    int j = rand() % (i + 1);
    if (j != i) out[i] = out[j];
    out[j] = in[i];
  }
}

int main() {
  srand(time(NULL));
  int a[5] = {1, 2, 3, 4, 5}, b[5];
  shuffle(a, b, 4);
}
