#include <chrono>
#include <iostream>
#include <memory>
#include <random>
#include <string>
#include <vector>

struct Card {
    Card(int r, std::string s) : rank(r), suit(std::move(s)) {}
    int rank;
    std::string suit;
};

class Deck {
public:
    Deck() : engine_(std::chrono::steady_clock::now().time_since_epoch().count()) {
        for (const char* suit : {"clubs", "diamonds", "hearts", "spades"})
            for (int rank = 1; rank <= 13; ++rank) cards_.push_back(std::make_unique<Card>(rank, suit));
        shuffle();
    }
    void shuffle() {
        std::uniform_real_distribution<double> unit(0.0, 1.0);
        for (std::size_t i = cards_.size(); i > 1; --i) cards_[i - 1].swap(cards_[static_cast<std::size_t>(unit(engine_) * i)]);
    }

private:
    std::vector<std::unique_ptr<Card>> cards_;
    std::default_random_engine engine_;
};

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    Deck deck;
}
