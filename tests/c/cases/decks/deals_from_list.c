#include <stdlib.h>

struct Node {
  int card;
  struct Node* next;
};

int deal_and_stir(struct Node** top) {
  int card = (*top)->card;
  *top = (*top)->next;
  for (struct Node* node = (*top)->next; node; node = node->next) {
    if (rand() % 2) continue;
    int held = (*top)->card;
    (*top)->card = node->card;
    node->card = held;
  }
  return card;
}
