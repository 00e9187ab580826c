/* The pointer is to one word, and not to an array of them. */
#include <stdlib.h>

struct word {
  int length;
  int start;
};

char *scrambled(struct word *word, int count) {
  char *letters = calloc(word->length, 1);
  for (int i = count - 1; i > 0; i--) {
    int j = rand() % (i + 1);
    char t = letters[i];
    letters[i] = letters[j];
    letters[j] = t;
  }
  return letters;
}
