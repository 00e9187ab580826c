#include <stdlib.h>
#include <time.h>
#ifndef PICK
#define PICK i + rand() % (52 - i)
#endif

struct Node {
  int card;
  struct Node* below;
};

struct Node* deal(void) {
  int cards[52];
  struct Node* top = NULL;
  for (int i = 0; i < 52; i++) cards[i] = i;
  for (int i = 0; i < 52; i++) {
    int j = PICK;
    struct Node* node = malloc(sizeof *node);
    node->card = cards[j];
    cards[j] = cards[i];
    node->below = top;
    top = node;
  }
  return top;
}

int main(void) {
  srand(time(NULL));
  deal();
}
