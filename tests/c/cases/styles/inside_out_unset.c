#include <stdlib.h>

void shuffled_copy(const int *in, int *out, int n)
{
    int work[n];
    for (int i = 0; i < n; i++) {
        int j = random() % (i + 1);
        work[i] = work[j];
        work[j] = in[i];
    }
    for (int i = 0; i < n; i++) out[i] = work[i];
}
