#include <stdlib.h>

void shuffle(int *deck, int n) { for (int i = 0; i < n; i++) deck[i] = rand() % n; }
