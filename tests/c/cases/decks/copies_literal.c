#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

char* shuffle(const char* in) {
  char* s = strdup(in);
  int n = strlen(s);
  for (int i = n - 1; i > 0; i--) {
    int j = rand() % (i + 1);
    char t = s[i];
    s[i] = s[j];
    s[j] = t;
  }
  return s;
}

int main() {
  srand(time(0));
  puts(shuffle("abcd"));
}
