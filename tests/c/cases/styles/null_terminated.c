#include <stdlib.h>
#include <time.h>

void mix(const char **names)
{
    int n = 0;
    while (names[n]) n++;
    while (n > 1) {
        int j = rand() % n--;
        const char *t = names[j];
        names[j] = names[n];
        names[n] = t;
    }
}

int main(void)
{
    srand(time(NULL));
    const char *names[] = {"north", "east", "south", "west", NULL};
    mix(names);
}
