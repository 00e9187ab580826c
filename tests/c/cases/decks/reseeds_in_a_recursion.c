#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int visits[4];

void explore(int depth) {
  int ways[] = {0, 1, 2, 3};
  srand(time(NULL));
  for (int i = 3; i > 0; i--) {
    int j = rand() % (i + 1);
    int t = ways[i];
    ways[i] = ways[j];
    ways[j] = t;
  }
  visits[ways[0]]++;
  if (depth < 5) explore(depth + 1);
}

int main(void) { explore(0); }
