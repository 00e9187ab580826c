#include <stdlib.h>
#include <time.h>

int read_key(void);

void mix(int a[], int n) {
  for (int i = n - 1; i > 0; i--) {
    int j = rand() % (i + 1), t = a[i];
    a[i] = a[j], a[j] = t;
  }
}

void play(void) {
  int cards[] = {1, 2, 3, 4};
  srand(time(NULL));
  while (read_key() != 'q') mix(cards, 4);
}

int main(void) { if (read_key() == 'p') play(); }
