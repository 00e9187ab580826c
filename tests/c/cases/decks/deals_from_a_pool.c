#include <stdlib.h>
#include <time.h>

int main(void) {
  int pool[] = {0, 1, 2, 3}, order[] = {0, 1, 2, 3};
  srand(time(NULL));
  for (int left = 4; left > 0; left--) {
    int j = rand() % left;
    order[4 - left] = pool[j];
    pool[j] = pool[left - 1];
  }
}
