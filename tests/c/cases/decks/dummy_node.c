#include <stdlib.h>
#include <time.h>

static void swap(int* x, int* y) {
  int t = *x;
  *x = *y;
  *y = t;
}

typedef struct node {
  int card;
  struct node* next;
} node;

node* at(node* head, int k) {
  for (head = head->next; k > 0; k--) head = head->next;
  return head;
}

void shuffle(node* head, int n) {
  for (int i = n - 1; i > 0; i--) swap(&at(head, i)->card, &at(head, rand() % (i + 1))->card);
}

int main() {
  srand(time(NULL));
  node* head = malloc(sizeof *head);
  head->next = NULL;
  for (int i = 0; i < 6; i++) {
    node* p = malloc(sizeof *p);
    p->card = i;
    p->next = head->next;
    head->next = p;
  }
  shuffle(head, 6);
}
