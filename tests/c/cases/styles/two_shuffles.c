#include <stdlib.h>

static void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; }
void good(int *a, int n) { for (int i = 1; i < n; i++) swap(a + i, a + rand() % (i + 1)); }
void bad(int *a, int n) { for (int i = 0; i < n; i++) swap(a + i, a + rand() % n); }
