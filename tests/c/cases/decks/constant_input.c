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
  static const int a[4] = {1, 2, 3, 4};
  int o[4];
  srand(time(0));
  shuffle(a, o, 4);
}
