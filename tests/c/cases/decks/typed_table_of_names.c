#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int main(void) {
  char names[60][20];
  char spare[20];
  int players;
  scanf("%d", &players);
  for (int i = 0; i < players; i++) scanf("%s", names[i]);
  srand(time(NULL));
  for (int i = players - 1; i > 0; i--) {
    int j = rand() % (i + 1);
    if (i == j) continue;
    strcpy(spare, names[i]);
    strcpy(names[i], names[j]);
    strcpy(names[j], spare);
  }
}
