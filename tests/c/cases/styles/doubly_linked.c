#include <stdlib.h>

struct node { struct node *prev, *next; int value; };
struct list { struct node *head, *tail; int length; };

void list_shuffle(struct list *list)
{
    struct node *last = list->tail;
    for (int left = list->length; left > 1; left--, last = last->prev) {
        struct node *pick = list->head;
        for (int k = rand() % left; k > 0; k--) pick = pick->next;
        int t = pick->value;
        pick->value = last->value;
        last->value = t;
    }
}
