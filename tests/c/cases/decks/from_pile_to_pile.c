#include <stdlib.h>

struct Node {
  int card;
  struct Node* below;
};
struct Node *stock, *waste;

void gather(void) {
  int left = 0;
  for (struct Node* node = waste; node; node = node->below) left++;
  for (; left > 0; left--) {
    struct Node** link = &waste;
    for (int steps = rand() % left; steps > 0; steps--) link = &(*link)->below;
    struct Node* taken = *link;
    *link = taken->below;
    taken->below = stock;
    stock = taken;
  }
}

void clear(void) { stock = waste = NULL; }
