#include <stdlib.h>
#include <time.h>

void deal(int table[2][3])
{
    int card, seat, slot;
    for (card = 1; card <= 6; card++) {
        do {
            seat = rand() % 2;
            slot = rand() % 3;
        } while (table[seat][slot] != 0);
        table[seat][slot] = card;
    }
}

int main(void)
{
    srand(time(NULL));
    int table[2][3] = {{0}};
    deal(table);
}
