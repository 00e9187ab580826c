/* Run natively, SEE prints a value. Interpreted, it compares its own with the next of those. If one differs, the
   shuffle writes out of bounds, at the element with that line's number; or at -1, if main could not be followed. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void edges(void);

#ifdef NATIVE
#define SEE(value) printf("%lluu,\n", (unsigned long long)(value))

int main(void) {
  edges();
  return 0;
}
#else
static const unsigned long long native_values[] = {
#include <native_values.h>
};
static unsigned seen;
static int first_wrong_line = -1, wrong_line;
#define SEE(value) ((unsigned long long)(value) == native_values[seen++] || wrong_line || (wrong_line = __LINE__))

void shuffle(int* a, int n) {
  char lines[1];
  lines[first_wrong_line] = 0;
  const int j = rand() % n, t = a[0];
  a[0] = a[j];
  a[j] = t;
}

int main(void) {
  edges();
  first_wrong_line = wrong_line;
  int a[] = {1, 2};
  shuffle(a, 2);
  return 0;
}
#endif

static unsigned long long digest(const void* bytes, size_t size) {
  unsigned long long sum = 0;
  for (size_t at = 0; at < size; ++at) sum = sum * 1000003 + ((const unsigned char*)bytes)[at];
  return sum;
}

static unsigned long long bits(double real) { return digest(&real, sizeof real); }

#define EACH(index, array) for (size_t index = 0; index < sizeof(array) / sizeof *(array); ++index)
