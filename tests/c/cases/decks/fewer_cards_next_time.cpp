#include <cstdlib>
#include <ctime>
#include <vector>

std::vector<int> pack;

void mix() {
  for (int i = 51; i > 0; i--) std::swap(pack[i], pack[std::rand() % (i + 1)]);
}

int main() {
  std::srand(std::time(nullptr));
  for (int card = 0; card < 52; card++) pack.push_back(card);
  for (int hand = 0; hand < 2; hand++) {
    mix();
    pack.resize(pack.size() - 5);
  }
}
