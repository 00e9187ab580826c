#include <stdlib.h>

static void swap(int a, int b) { int t = a; a = b; b = t; }

void shuffle(int *a, int n) { for (int i = n - 1; i > 0; i--) swap(a[i], a[rand() % (i + 1)]); }
