#include <stdlib.h>

typedef struct {
  int mark, size, *cards;
} Pile;

void mix(Pile* pile) {
  if (pile->mark != 0x50494C45) return;
  int *a = pile->cards, n = pile->size;
  for (int i = n - 1; i > 0; i--) {
    int j = rand() % (i + 1), t = a[i];
    a[i] = a[j];
    a[j] = t;
  }
}
