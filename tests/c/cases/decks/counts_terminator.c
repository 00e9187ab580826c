#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void shuffle(char* s, int n) {
  for (int i = n - 1; i > 0; i--) {
    int j = rand() % (i + 1);
    char t = s[i];
    s[i] = s[j];
    s[j] = t;
  }
}

int main() {
  srand(time(NULL));
  char s[] = "ABCDE";
  shuffle(s, sizeof s);
  puts(s);
}
