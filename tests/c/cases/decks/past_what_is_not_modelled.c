/* The second call lies behind code that the interpreter cannot run. */
#include <stdlib.h>
#include <time.h>

void mix(int *a) {
  srand(time(NULL));
  for (int i = 3; i > 0; i--) {
    int j = rand() % (i + 1), t = a[i];
    a[i] = a[j];
    a[j] = t;
  }
}

int main(void) {
  int a[4] = {1, 2, 3, 4};
  mix(a);
#ifdef JUMP
  static void *ways[] = {&&again, &&done};
  goto *ways[a[0] > 4];
done:
  return 0;
again:
#else
  long double share = a[0];
  share /= 3;
#endif
  mix(a);
}
