#include <stdlib.h>
char *jumble(char *word) {
  for (int turn = 0; turn < 9; turn++) {
    int i = rand() % 7, j = rand() % 7;
    char t = word[i]; word[i] = word[j]; word[j] = t;
  }
  return word;
}
