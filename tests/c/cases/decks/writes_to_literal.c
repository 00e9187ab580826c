#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void shuffle(char* s) {
  int n = strlen(s);
  for (int i = n - 1; i > 0; i--) {
    int j = rand() % (i + 1);
    char t = s[i];
    s[i] = s[j];
    s[j] = t;
  }
}

int main() {
  char* s = "abcd";
  srand(time(0));
  shuffle(s);
  puts(s);
}
