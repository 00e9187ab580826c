#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void deal(void)
{
    int deck[20];
    for (int i = 0; i < 20; i++) deck[i] = i;
    for (int i = 19; i > 0; i--) {
        int j = rand() % i, t = deck[i];
        deck[i] = deck[j];
        deck[j] = t;
    }
    for (int i = 0; i < 5; i++) printf("%d ", deck[i]);
}

int main(void) { srand(time(NULL)); deal(); }
