#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int* shuffled(int* in, int n) {
  int* o = malloc(n * sizeof *o);
  for (int i = 0; i < n; i++) {
    int j = rand() % (n - i);
    o[i] = in[j];
    in[j] = in[n - i - 1];
  }
  free(in);
  return o;
}

int main() {
  srand(time(NULL));
  int* a = malloc(20);
  for (int i = 0; i < 5; i++) a[i] = i;
  a = shuffled(a, 5);
  printf("%d", a[0]);
}
