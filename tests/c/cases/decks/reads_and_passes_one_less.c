#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void mix(int a[], int n) {
  for (int i = n - 1; i > 0; i--) {
    int j = rand() % (i + 1), t = a[i];
    a[i] = a[j], a[j] = t;
  }
}

int main(void) {
  int count;
  srand(time(NULL));
  scanf("%d", &count);
  int cards[count];
  for (int i = 0; i < count; i++) cards[i] = i;
  mix(cards, count - 1);
}
