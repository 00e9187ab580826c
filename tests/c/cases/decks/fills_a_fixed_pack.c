#include <stdlib.h>
#include <time.h>

struct Game {
  int* pack;
  int size;
};

// Its test looks at the cards, so 108 of them have too many states.
static int* free_place(struct Game* game) {
  int* place;
  do place = game->pack + rand() % game->size;
  while (*place % 200 != 0 || (place > game->pack && place[-1] == 150));
  return place;
}

void mix(struct Game* game) {
  for (int i = 0; i < game->size; i++) game->pack[i] = 0;
  for (int colour = 0; colour < 4; colour++) {
    for (int rank = 1; rank <= 27; rank++) *free_place(game) = rank + colour * 27;
  }
}

int main(void) {
  struct Game game = {malloc(108 * sizeof(int)), 108};
  srand(time(NULL));
  mix(&game);
}
