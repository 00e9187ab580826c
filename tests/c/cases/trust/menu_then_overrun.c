#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void mix(int *a, int n) {
  while (n > 1) {
    int j = rand() % n--, t = a[n];
    a[n] = a[j];
    a[j] = t;
  }
}

int main(void) {
  int choice, a[4];
  srand(time(NULL));
  scanf("%d", &choice);
  if (choice != 1) return 0;
  for (int i = 0; i <= 4; i++) a[i] = i;
  mix(a, 4);
}
