#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void mix(int a[], int n) {
  srand(time(NULL));
  for (int i = n - 1; i > 0; i--) {
    int j = rand() % (i + 1), t = a[i];
    a[i] = a[j], a[j] = t;
  }
}

int main(void) {
  int cards[] = {1, 2, 3, 4}, answer, started = 0;
  while (!started) {
    scanf("%d", &answer);
    if (answer == 1) {
      mix(cards, 4);
      if (cards[0] == 1) started = 1;
    }
  }
}
