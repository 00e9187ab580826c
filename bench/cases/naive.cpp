#include <random>
#include <utility>
#include <vector>

void shuffle(std::vector<int>& deck) {
  static std::mt19937 engine{std::random_device{}()};
  const int n = static_cast<int>(deck.size());
  for (int i = 0; i < n; i++) {
    std::uniform_int_distribution<int> pick(0, n - 1);
    std::swap(deck[i], deck[pick(engine)]);
  }
}
