#include <cstdlib>
#include <ctime>
#include <memory>
#include <vector>
#ifndef RANGE
#define RANGE (i + 1)
#endif

struct Card {
  int rank, suit;
};

void mix(std::vector<std::shared_ptr<Card>>& pack) {
  for (int i = pack.size() - 1; i > 0; i--) {
    int j = rand() % RANGE;
    std::shared_ptr<Card> held = pack[i];
#ifdef COUNT
    if (held.use_count() == 2) continue;
#endif
    pack[i] = pack[j];
#ifndef LOSE
    pack[j] = held;
#endif
  }
}

int main() {
  srand(time(nullptr));
  std::vector<std::shared_ptr<Card>> pack;
  for (int i = 0; i < 52; i++) pack.push_back(std::make_shared<Card>(Card{i % 13, i / 13}));
  mix(pack);
}
