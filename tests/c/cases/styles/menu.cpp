#include <algorithm>
#include <iostream>
#include <random>
#include <sstream>
#include <vector>

struct Card { enum class Suit : char { c, d, h, s } suit; short rank; bool face_up = false; };

class Deck {
public:
    Deck() { for (int i = 0; i < 52; ++i) cards.push_back({Card::Suit(i / 13), short(i % 13)}); }
    void shuffle() { std::shuffle(cards.begin(), cards.end(), engine); for (Card& c : cards) c.face_up = false; }

private:
    std::vector<Card> cards;
    inline static std::ranlux24 engine{std::random_device{}()};
};

int main() {
    char choice;
    while (std::cin >> choice) { Deck d; d.shuffle(); }
}
