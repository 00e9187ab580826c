#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

char deck[52][12];

static void build(void)
{
    static const char *suits[] = {"clubs", "diamonds", "hearts", "spades"};
    for (int i = 0; i < 52; i++) sprintf(deck[i], "%d %s", i % 13 + 1, suits[i / 13]);
}

static void mix(void)
{
    char held[12];
    for (int i = 51; i > 0; i--) {
        int j = rand() % (i + 1);
        if (i == j) continue;
        strcpy(held, deck[i]);
        strcpy(deck[i], deck[j]);
        strcpy(deck[j], held);
    }
}

static void play(void) { build(); mix(); puts(deck[0]); }

int main(void) { srand(time(NULL)); play(); }
