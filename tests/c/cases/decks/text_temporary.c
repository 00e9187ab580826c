#include <stdlib.h>
#include <string.h>
#include <time.h>

int main() {
  char names[4][10] = {"Al", "Bo", "Cy", "Di"}, tmp[10];
  srand(time(0));
  for (int i = 3; i > 0; i--) {
    int j = rand() % (i + 1);
    if (j == i) continue;
    strcpy(tmp, names[i]);
    strcpy(names[i], names[j]);
    strcpy(names[j], tmp);
  }
}
