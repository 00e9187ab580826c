#include <deque>
#include <random>

struct Coin {
    virtual bool toss() = 0;
    virtual ~Coin() = default;
};

struct FairCoin : Coin {
    std::mt19937 engine{std::random_device{}()};
    bool toss() override { return std::bernoulli_distribution(0.5)(engine); }
};

void riffle(std::deque<int>& cards, Coin& coin) {
    for (int round = 0; round < 3; ++round) {
        std::deque<int> heads, tails;
        for (int card : cards) (coin.toss() ? heads : tails).push_back(card);
        cards = heads;
        cards.insert(cards.end(), tails.begin(), tails.end());
    }
}

int main() {
    FairCoin coin;
    std::deque<int> cards{1, 2, 3, 4, 5, 6};
    riffle(cards, coin);
}
