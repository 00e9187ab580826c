#include <stdlib.h>

void mix(char *cups)
{
    for (int i = 2; i > 0; i--) {
        int j = rand() % (i + 1);
        char t = cups[i];
        cups[i] = cups[j];
        cups[j] = t;
    }
}
