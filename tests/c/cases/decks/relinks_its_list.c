#include <stdlib.h>
#include <time.h>
#ifndef RANGE
#define RANGE (i + 1)
#endif
#ifndef FIRST
#define FIRST 0
#endif
typedef struct Song { int id; struct Song *next; } Song;
void mix(Song **head) {
  Song *all[52];
  int n = 0;
  for (Song *s = *head; s; s = s->next) all[n++] = s;
  for (int i = n - 1; i > 0; i--) {
    int j = rand() % RANGE;
    Song *t = all[i]; all[i] = all[j]; all[j] = t;
  }
  for (int i = FIRST; i + 1 < n; i++) all[i]->next = all[i + 1];
  all[n - 1]->next = NULL;
  *head = all[0];
}
int main(void) {
  Song *head = NULL;
  for (int id = 1; id <= 20; id++) {
    Song *s = malloc(sizeof *s);
    s->id = id; s->next = head; head = s;
  }
  srand(time(0));
  mix(&head);
}
