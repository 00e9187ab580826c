#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(int argc, char** argv) {
  srand(time(NULL));
  for (int i = argc - 1; i > 1; i--) {
    int j = 1 + rand() % i;
    char* t = argv[i];
    argv[i] = argv[j];
    argv[j] = t;
  }
}
