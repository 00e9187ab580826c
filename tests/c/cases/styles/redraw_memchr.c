#include <stdlib.h>
#include <string.h>

int shuffle(char *deck, int n)
{
    int tries = 0;
    for (int i = 0; i < n; i++) {
        char card;
        do {
            card = rand() % n;
            tries++;
        } while (memchr(deck, card, i));
        deck[i] = card;
    }
    return tries;
}
