#include <stdio.h>
#include <stdlib.h>
#include <time.h>
void mix(int *seats, int n) {
  for (int i = 0; i < n; i++) {
    int j = rand() % n, t = seats[i];
    seats[i] = seats[j]; seats[j] = t;
  }
}
int main(void) {
  int k, seats[ROOM];
  srand(time(0));
  scanf("%d", &k);
  for (int i = 0; i < SEATS; i++) seats[i] = i + 1;
  mix(seats, SEATS);
}
