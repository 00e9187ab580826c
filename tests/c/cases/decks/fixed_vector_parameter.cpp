#include <cstdlib>
#include <vector>

void shuffle(std::vector<int>& deck) {
  for (int i = 51; i > 0; i--) std::swap(deck[i], deck[rand() % (i + 1)]);
}
