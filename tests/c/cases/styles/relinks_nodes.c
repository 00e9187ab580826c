#include <stdlib.h>

typedef struct Node { int value; struct Node *next; } Node;

Node *shuffled(Node *head)
{
    Node *done = NULL;
    for (int size = 0; head; size++) {
        Node *node = head, **link = &done;
        head = head->next;
        for (int k = rand() % (size + 1); k > 0; k--) link = &(*link)->next;
        node->next = *link;
        *link = node;
    }
    return done;
}
