#include <functional>
#include <random>
#include <vector>

namespace games {
void shuffle(std::vector<std::pair<int, char>>& deck, std::mt19937& engine) {
    std::vector<std::pair<int, char>> done;
    std::function<int(int)> below = [&](int k) { return std::uniform_int_distribution<>(0, k - 1)(engine); };
    while (!deck.empty()) {
        auto it = deck.begin() + below(deck.size());
        done.push_back(*it);
        deck.erase(it);
    }
    deck = std::move(done);
}
}  // namespace games
