#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <windows.h>

int main(void) {
  int hand[] = {2, 4, 6, 8, 10};
  srand(GetTickCount());
  for (int i = 4; i > 0; i--) {
    int j = rand() % (i + 1);
    int t = hand[i];
    hand[i] = hand[j];
    hand[j] = t;
  }
}
