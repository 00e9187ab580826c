shuffle(deck, n)
char *deck;
{
    register i, j;
    char t;
    for (i = n; --i;) {
        j = rand() % (i + 1);
        switch (j == i) {
        case 0: t = deck[i], deck[i] = deck[j], deck[j] = t;
        }
    }
}
