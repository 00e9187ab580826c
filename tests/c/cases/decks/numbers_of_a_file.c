#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
  int tickets[200];
  int sold = 0;
  FILE* file = fopen("tickets.txt", "r");
  if (file == NULL) return 1;
  while (fscanf(file, "%d", &tickets[sold]) == 1) sold++;
  fclose(file);
  srand(time(NULL));
  for (int i = sold - 1; i > 0; i--) {
    int j = rand() % (i + 1);
    int t = tickets[i];
    tickets[i] = tickets[j];
    tickets[j] = t;
  }
}
