// Pairs of a key and a card, in their own order.
#include <algorithm>
#include <random>
#include <vector>

void mix(std::vector<int>& cards, std::mt19937& engine) {
  std::uniform_real_distribution<double> key(0, 1);
  std::vector<std::pair<double, int>> keyed;
  for (int card : cards) keyed.emplace_back(key(engine), card);
  std::sort(keyed.begin(), keyed.end());
  for (size_t i = 0; i < cards.size(); i++) cards[i] = keyed[i].second;
}
