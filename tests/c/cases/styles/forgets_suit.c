#include <stdlib.h>

typedef struct { int rank, suit; } Card;

void shuffle(const Card *in, Card *out, int n)
{
    for (int i = 0; i < n; i++) {
        int j = rand() % (i + 1);
        out[i] = out[j];
        out[j].rank = in[i].rank;
    }
}
