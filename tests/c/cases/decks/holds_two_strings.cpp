#include <cstdlib>
#include <ctime>
#include <string>
#include <vector>

struct Tile {
  std::string mark, colour;
};

void mix(std::vector<Tile>& bag) {
  for (Tile& tile : bag) {
    Tile held = tile;
    Tile& other = bag[rand() % bag.size()];
    tile = other;
    other = held;
  }
}

int main() {
  srand(time(nullptr));
  std::vector<Tile> bag{{"1", "red"}, {"1", "red"}, {"2", "blue"}, {"2", "blue"}, {"3", "red"}};
  mix(bag);
}
