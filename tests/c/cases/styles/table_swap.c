#include <stdlib.h>
#include <time.h>

void shuffle(int deck[][13])
{
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 13; column++) {
            int r = rand() % 4, c = rand() % 13, t = deck[row][column];
            deck[row][column] = deck[r][c];
            deck[r][c] = t;
        }
}

int main(void)
{
    srand(time(NULL));
    int deck[4][13];
    for (int i = 0; i < 52; i++) deck[i / 13][i % 13] = i + 1;
    shuffle(deck);
}
