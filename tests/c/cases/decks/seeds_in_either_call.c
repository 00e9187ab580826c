#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void mix(int* a, int n) {
  srand(time(NULL));
  for (int i = n - 1; i > 0; i--) {
    int j = rand() % (i + 1), t = a[i];
    a[i] = a[j];
    a[j] = t;
  }
}

int main(void) {
  int a[] = {1, 2, 3, 4}, choice;
  scanf("%d", &choice);
#ifdef FIRST
  if (choice == 1)
#endif
    mix(a, 4);
#ifdef SECOND
  if (choice == 2)
#endif
    mix(a, 4);
  printf("%d\n", a[0]);
}
