#include <stdlib.h>
#include <time.h>
struct Pile { int cards[5], size; };
void mix(struct Pile *p) {
  int size = p->size;
  for (; p->size > 1; p->size--) {
    int j = rand() % p->size, t = p->cards[j];
    p->cards[j] = p->cards[p->size - 1]; p->cards[p->size - 1] = t;
  }
#ifdef RESTORE
  p->size = size;
#endif
}
int main(void) {
  struct Pile pile = {{1, 2, 3, 4, 5}, 5};
  srand(time(0));
  mix(&pile);
}
