#include <stdlib.h>
#include <string.h>
#include <time.h>

void jumble(char *word, int n)
{
    for (int i = n; i > 0; i--) {
        int j = rand() % (i + 1);
        char t = word[i];
        word[i] = word[j];
        word[j] = t;
    }
}

int main(void)
{
    srand(time(NULL));
    char word[] = "dance";
    jumble(word, strlen(word));
}
