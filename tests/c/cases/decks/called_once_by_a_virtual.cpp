// A virtual call may lead to any virtual function, which does not show that the game starts again.
#include <algorithm>
#include <cstdlib>
#include <ctime>

struct Pack {
  int cards[4];
  virtual int first() { return 1; }
  virtual void mix() {
    std::srand(std::time(nullptr));
    std::random_shuffle(cards, cards + 4);
  }
  void open() {
    for (int i = 0; i < 4; i++) cards[i] = first() + i;
    Pack::mix();
  }
};

struct Game {
  Pack pack;
  virtual void start() { pack.open(); }
};

int main() {
  Game* game = new Game;
  game->start();
}
