// A stable sort by keys below 1000, with the keys in the cards.
#include <algorithm>
#include <cstdlib>
#include <vector>

struct Keyed {
  int card;
  int key;
};

void mix(std::vector<int>& cards) {
  std::vector<Keyed> keyed;
  for (int card : cards) keyed.push_back({card, std::rand() % 1000});
  std::stable_sort(keyed.begin(), keyed.end(), [](const Keyed& x, const Keyed& y) { return x.key < y.key; });
  for (size_t i = 0; i < cards.size(); i++) cards[i] = keyed[i].card;
}
