// Marks each card that is dealt in a vector<bool>.
#include <random>
#include <vector>

std::vector<int> dealt(const std::vector<int>& cards, std::mt19937& engine) {
  std::vector<bool> taken(cards.size());
  std::vector<int> result;
  std::uniform_int_distribution<int> pick(0, cards.size() - 1);
  while (result.size() < cards.size()) {
    const int j = pick(engine);
    if (taken[j]) continue;
    taken[j] = true;
    result.push_back(cards[j]);
  }
  return result;
}
