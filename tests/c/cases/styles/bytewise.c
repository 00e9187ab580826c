#include <stdlib.h>

void shuffle(void *base, size_t nmemb, size_t size)
{
    unsigned char *bytes = base;
    for (size_t i = 0; i + 1 < nmemb; i++) {
        size_t j = i + (rand() >> 4) % (nmemb - i);
        for (size_t k = 0; k < size; k++) {
            unsigned char t = bytes[i * size + k];
            bytes[i * size + k] = bytes[j * size + k];
            bytes[j * size + k] = t;
        }
    }
}
