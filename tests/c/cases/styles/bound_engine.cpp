#include <functional>
#include <random>
#include <vector>

std::mt19937 engine{std::random_device{}()};

void shuffle(std::vector<int>& deck) {
    auto unit = std::bind(std::uniform_real_distribution<>(), engine);
    for (int i = deck.size(); i > 1; --i) std::swap(deck[i - 1], deck[int(unit() * i)]);
}
