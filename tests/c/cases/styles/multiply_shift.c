#include <stdint.h>
uint32_t arc4random(void);

static uint32_t below(uint32_t bound)
{
    uint64_t product = (uint64_t)arc4random() * bound;
    if ((uint32_t)product < bound) {
        uint32_t threshold = -bound % bound;
        while ((uint32_t)product < threshold) product = (uint64_t)arc4random() * bound;
    }
    return product >> 32;
}

void shuffle(uint64_t *a, uint32_t n)
{
    for (; n > 1; n--) {
        uint32_t j = below(n);
        uint64_t t = a[n - 1];
        a[n - 1] = a[j];
        a[j] = t;
    }
}
