#include <stdint.h>
uint32_t arc4random_uniform(uint32_t bound);

void random_order(int order[], int n)
{
    int pool[100], left = n;
    for (int i = 0; i < n; i++) pool[i] = i;
    for (int i = 0; i < n; i++) {
        int k = arc4random_uniform(left);
        order[i] = pool[k];
        pool[k] = pool[--left];
    }
}
