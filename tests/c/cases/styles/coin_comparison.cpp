#include <algorithm>
#include <cstdlib>
#include <vector>

std::vector<int> scramble(std::vector<int> cards) {
    std::sort(cards.begin(), cards.end(), [](int, int) { return std::rand() & 1; });
    return cards;
}
