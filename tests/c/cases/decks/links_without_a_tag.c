/* The struct has no tag, so its links are of another type that is never defined. */
#include <stdlib.h>
#include <time.h>

typedef struct {
  int card;
  struct Node *above, *below;
} Node;

Node *node_at(Node *node, int place) { return place == 0 ? node : node_at((Node *)node->below, place - 1); }

void mix(Node *top) {
  for (int i = 3; i > 0; i--) {
    Node *one = node_at(top, i), *other = node_at(top, rand() % (i + 1));
    int t = one->card;
    one->card = other->card;
    other->card = t;
  }
}

int main(void) {
  Node *top = NULL;
  for (int card = 1; card <= 4; card++) {
    Node *node = malloc(sizeof *node);
    *node = (Node){card, NULL, (struct Node *)top};
    if (top != NULL) top->above = (struct Node *)node;
    top = node;
  }
  srand(time(NULL));
  mix(top);
}
