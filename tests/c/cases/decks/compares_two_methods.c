/* main shuffles one deck fairly and then another naively. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
  int fair[4] = {1, 2, 3, 4}, naive[4] = {1, 2, 3, 4};
  srand(time(NULL));
  for (int i = 3; i > 0; i--) {
    int j = rand() % (i + 1), t = fair[i];
    fair[i] = fair[j];
    fair[j] = t;
  }
  for (int i = 0; i < 4; i++) {
    int j = rand() % 4, t = naive[i];
    naive[i] = naive[j];
    naive[j] = t;
  }
  printf("%d %d\n", fair[0], naive[0]);
}
