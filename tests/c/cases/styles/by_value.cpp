#include <algorithm>
#include <random>
#include <vector>

void mix(std::vector<int> cards) { std::shuffle(cards.begin(), cards.end(), std::mt19937(std::random_device()())); }

int main() {
    std::vector<int> cards{1, 2, 3, 4};
    mix(cards);
}
