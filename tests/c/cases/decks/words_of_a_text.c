#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int main(void) {
  char text[] = "north,east,south,west";
  char* words[10];
  int found = 0;
  for (char* word = strtok(text, ","); word != NULL; word = strtok(NULL, ",")) words[found++] = word;
  srand(time(NULL));
  for (int i = found - 1; i > 0; i--) {
    int j = rand() % (i + 1);
    char* t = words[i];
    words[i] = words[j];
    words[j] = t;
  }
}
