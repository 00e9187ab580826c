#include <stdio.h>
#include <stdlib.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void show(const int* deck) {
  for (int i = 0; i < 51; i++) printf("%d ", deck[i]);
}

void show_hand(const int* deck) {
  for (int i = 0; i < 5; i++) printf("%d ", deck[i]);
}

void shuffle(int* deck) {
  for (int i = 50; i > 0; i--) swap(&deck[i], &deck[rand() % (i + 1)]);
}
