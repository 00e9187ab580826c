#include <stdlib.h>
#include <time.h>

void pick(int hand[5])
{
    for (int i = 0; i < 5; i++) hand[i] = 10 * i + rand() % 10;
}

int main(void) { srand(time(NULL)); int hand[5]; pick(hand); }
