#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
    srand(time(NULL));
    char cups[3] = {'a', 'b', 'c'}, t;
    int j = rand() % 3;
    t = cups[2]; cups[2] = cups[j]; cups[j] = t;
    j = rand() % 2;
    t = cups[1]; cups[1] = cups[j]; cups[j] = t;
    printf("%c %c %c\n", cups[0], cups[1], cups[2]);
}
