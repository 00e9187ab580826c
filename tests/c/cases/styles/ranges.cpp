#include <algorithm>
#include <array>
#include <numeric>
#include <random>

int main() {
    std::array<unsigned char, 52> deck;
    std::iota(deck.begin(), deck.end(), 0);
    std::mt19937 engine{std::random_device{}()};
    std::ranges::shuffle(deck, engine);
}
