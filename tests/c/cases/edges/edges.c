/* The deterministic calls of the C library, and arithmetic, at their edges. */
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>

#include "see.h"

static int sign(int number) { return (number > 0) - (number < 0); }

static void texts(void) {
  const char* samples[] = {"", "a", "ab", "b\377", "b\1"};
  EACH(i, samples) EACH(j, samples) {
    const char *left = samples[i], *right = samples[j];
    char room[8];
    memset(room, 0x100 + '.', sizeof room);
    SEE(sign(strcmp(left, right)));
    SEE(sign(strncmp(left, right, j)));
    SEE(sign(memcmp(left, right, 1)));
    SEE(strchr(left, *right) ? strchr(left, *right) - left : -1);
    SEE(strrchr(left, *right) ? strrchr(left, *right) - left : -1);
    SEE(strstr(left, right) ? strstr(left, right) - left : -1);
    char words[] = "ab,,a b";
    for (const char* word = strtok(words, right); word; word = strtok(NULL, left)) SEE(100 * (word - words) + strlen(word));
    SEE(memchr(left, *right + 0x100, strlen(left)) != NULL);
    SEE(strncpy(room, left, j) == room);
    SEE(digest(room, sizeof room));
    SEE(strcat(strcpy(room, left), right) == room);
    SEE(strncat(room, right, i) == room);
    SEE(memmove(room + i, room + j, 4) == room + i);
    SEE(digest(room, sizeof room));
  }
  const char* numbers[] = {"", "-", " \t\v+12x", "-2147483648", "2147483647", "007", "- 1", "0x1",
                           "0xg", "Zz", "9223372036854775808", "-9223372036854775808", "-99999999999999999999 1"};
  const int bases[] = {0, 2, 10, 16, 36};
  EACH(i, numbers) {
    SEE(atoi(numbers[i]));
    EACH(j, bases) {
      char* end;
      errno = 0;
      SEE(strtol(numbers[i], &end, bases[j]));
      SEE(100 * errno + (end - numbers[i]));
    }
  }
  const int letters[] = {EOF, '@', 'A', 'Z', '[', '`', 'a', 'z', '{', 0xE9};
  EACH(i, letters) SEE(toupper(letters[i]) * 1000 + tolower(letters[i]));
  for (int letter = EOF; letter < 256; ++letter)
    SEE(!isupper(letter) + 2 * !islower(letter) + 4 * !isdigit(letter) + 8 * !isalpha(letter) + 16 * !isalnum(letter) +
        32 * !isspace(letter) + 64 * !ispunct(letter));
}

static void formats(void) {
  char room[32];
  const char* of_ints[] = {"%d",   "%+.0d", "%#x", "%#o",  "%-05d|", "% 4i", "%+u",
                           "%hhd", "%hu",   "%3c", "%%%X", "%08.3d", "%.d"};
  const int ints[] = {0, -1, 300, INT_MIN};
  EACH(i, of_ints) EACH(j, ints) {
    const int length = sprintf(room, of_ints[i], ints[j]);
    SEE(digest(room, length + 1));
  }
  const char unended[] = {'a', 'b'};
  for (size_t size = 0; size < sizeof room; size += 5) {
    memset(room, '.', sizeof room);
    SEE(snprintf(room, size, "%.2s%-3s%lld %zu%5.1s", unended, "c", LLONG_MIN, size, "de"));
    SEE(digest(room, sizeof room));
  }
}

static void blocks(void) {
  volatile size_t huge = (size_t)-1;
  SEE(calloc(huge, 2) == NULL);
  char* block = realloc(strcpy(realloc(NULL, 3), "ab"), 100);
  SEE(digest(block = realloc(block, 2), 2));
  SEE(realloc(block, 0) == NULL);
  SEE(digest(block = calloc(3, 2), 6));
  free(block);
  SEE(digest(block = strdup("xyz"), 4));
  free(block);
  free(NULL);
}

/* Its answers fit no order, so the result shows every call that qsort makes. */
static unsigned calls;
static int erratic(const void* left, const void* right) {
  calls = calls * 69069 + *(const char*)left * 16 + *(const char*)right;
  return (int)(calls >> 20) % 3 - 1;
}

static void sorting(void) {
  /* glibc sorts large elements through pointers. */
  const size_t sizes[] = {1, 4, 40}, counts[] = {0, 1, 2, 3, 7, 12};
  EACH(i, sizes) EACH(j, counts) {
    char cards[12 * 40] = {0};
    for (size_t card = 0; card < counts[j]; ++card) cards[card * sizes[i]] = card;
    calls = 1;
    qsort(cards, counts[j], sizes[i], erratic);
    SEE(calls);
    SEE(digest(cards, counts[j] * sizes[i]));
  }
}

static void reals(void) {
  const double samples[] = {0, -0.0, 0.5, -0.5, 1.5, -2.5, 0.49999999999999994, 16777217, -2147483648.9, 1e-40};
  EACH(i, samples) {
    const double x = samples[i];
    const float y = x;
    const double results[] = {floor(x),  ceil(x),  round(x),   rint(x),      trunc(x),      fabs(x),  fmod(x, -2),
                              floorf(y), ceilf(y), roundf(y),  rintf(y),     truncf(y),     fabsf(y), fmodf(y, 3),
                              y / 3,     y * 0.1f, y + 1e-8f,  nearbyint(x), sqrt(fabs(x)), -x,       1 / x};
    EACH(j, results) SEE(bits(results[j]));
    SEE(lround(x) + llround(x) + lroundf(y) + (int)x);
    SEE((x < NAN) + 2 * (x != NAN) + 4 * !(x >= NAN) + 8 * (x == 0));
  }
  for (int exponent = 0; exponent < 34; exponent += 11) SEE(bits(pow(-3, exponent)));
}

static void integers(void) {
  const long long samples[] = {1, -1, 7, -52, INT_MAX, -INT_MAX, (1LL << 53) + (1 << 29) + 1, LLONG_MAX, -LLONG_MAX};
  EACH(i, samples) {
    const long long x = samples[i];
    const unsigned long long u = x;
    SEE(bits((float)x) + bits((float)u) + bits((double)x) + bits((double)u));
    SEE((unsigned long long)(double)(u & ~0x800ULL) + (unsigned)(float)(unsigned short)u);
    SEE(abs((int)x) + (unsigned long)labs(x));
    SEE(__builtin_clz(u) + 100 * __builtin_ctzll(u) + 10000 * __builtin_popcountll(u));
    SEE(x >> 63 ^ u >> 63 ^ u << 63 ^ (signed char)x >> 1);
    EACH(j, samples) SEE(x / samples[j] ^ x % samples[j] * 1000ULL ^ u / samples[j] ^ u % (unsigned)samples[j]);
  }
  struct {
    int low : 3;
    unsigned high : 7;
  } packed;
  packed.low = samples[2];
  packed.high = samples[3];
  SEE(packed.low * 1000 + packed.high);
}

static void edges(void) {
  texts();
  formats();
  blocks();
  sorting();
  reals();
  integers();
}
