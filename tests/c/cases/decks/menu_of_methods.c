#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
  int a[6] = {1, 2, 3, 4, 5, 6}, choice;
  srand(time(NULL));
  do {
    scanf("%d", &choice);
    switch (choice) {
      case 1:
        for (int i = 5; i > 0; i--) {
          int j = rand() % (i + 1), t = a[i];
          a[i] = a[j];
          a[j] = t;
        }
        break;
      case 2:
        for (int i = 5; i > 1; i--) {
          int j = rand() % (i + 1), t = a[i];
          a[i] = a[j];
          a[j] = t;
        }
        break;
    }
    printf("%d\n", a[0]);
  } while (choice != 0);
}
