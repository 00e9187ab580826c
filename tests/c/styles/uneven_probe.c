/* The first three columns are drawn twice as often. */
#include <time.h>
#include <stdlib.h>
#define ROWS 4
#define COLS 13
void shuffle(int grid[][COLS]) {
    for (int number = 1; number <= ROWS * COLS; number++) {
        int r, c;
        do { r = rand() % ROWS; c = rand() % 16 % COLS; } while (grid[r][c]);
        grid[r][c] = number;
    }
}
int main(void) { srand(time(NULL)); int grid[ROWS][COLS] = {0}; shuffle(grid); }
