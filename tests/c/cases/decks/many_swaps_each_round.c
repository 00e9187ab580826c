#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(int argc, char** argv) {
  int balls[120];
  const long rounds = argc == 2 ? strtol(argv[1], NULL, 10) : 3;
  srand(time(NULL));
  for (int round = 0; round < rounds; round++) {
    for (int i = 0; i < 120; i++) balls[i] = i + 1;
    for (int i = 0; i < 5000; i++) {
      int one = rand() % 120, other = rand() % 120, held = balls[one];
      balls[one] = balls[other];
      balls[other] = held;
    }
    printf("%d\n", balls[0]);
  }
}
