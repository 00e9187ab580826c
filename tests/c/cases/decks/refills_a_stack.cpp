#include <algorithm>
#include <random>
#include <stack>
#include <vector>

void mix(std::stack<long>& pile) {
  std::vector<long> cards;
  for (; !pile.empty(); pile.pop()) cards.push_back(pile.top());
  std::shuffle(cards.begin(), cards.end(), std::mt19937(std::random_device()()));
  for (long card : cards) pile.push(card);
}
