#include <stdlib.h>
#include <time.h>

void shuffle(int ids[], float scores[], int n)
{
    for (int i = n - 1; i > 0; i--) {
        int j = rand() % (i + 1), id = ids[i];
        float score = scores[i];
        ids[i] = ids[j], scores[i] = scores[j];
        ids[j] = id, scores[j] = score;
    }
}

int main(void)
{
    srand(time(NULL));
    int ids[] = {1, 2, 3, 4};
    float scores[] = {.5f, .25f, .75f, 1};
    shuffle(ids, scores, 4);
}
