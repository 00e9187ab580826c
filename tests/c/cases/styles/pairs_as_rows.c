#include <stdlib.h>

int deck[52][2];

void shuffle(void)
{
    for (int i = 0; i < 52; i++) deck[i][0] = i % 13, deck[i][1] = i / 13;
    for (int i = 51; i > 0; i--) {
        int j = rand() % (i + 1);
        for (int k = 0; k < 2; k++) {
            int t = deck[i][k];
            deck[i][k] = deck[j][k];
            deck[j][k] = t;
        }
    }
}
