#include <stdlib.h>
#include <time.h>

void deal(int* order) {
  int used[20] = {0}, card;
  for (int place = 0; place < 20; place++) {
    do card = rand() % 20;
    while (used[card]);
    used[card] = 1;
    order[place] = card;
  }
}

int main(void) {
  int order[20];
  for (int place = 0; place < 20; place++) order[place] = place;
  srand(time(NULL));
  deal(order);
}
