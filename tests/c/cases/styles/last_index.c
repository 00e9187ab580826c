#include <stdlib.h>
#include <time.h>

void scramble(int v[], int lo, int hi)
{
    for (; hi > lo; hi--) {
        int j = lo + rand() % (hi - lo + 1), t = v[hi];
        v[hi] = v[j];
        v[j] = t;
    }
}

int main(void)
{
    srand(time(NULL));
    int v[] = {3, 1, 4, 5, 9, 2};
    scramble(v, 0, 5);
}
