#include <algorithm>
#include <iomanip>
#include <iostream>
#include <random>
#include <string>
#include <vector>
using namespace std;

int main() {
    const string suits[] = {"C", "D", "H", "S"};
    vector<string> deck;
    for (auto& suit : suits)
        for (int rank = 1; rank <= 13; ++rank) deck.push_back(to_string(rank) + suit);
    unsigned seed = random_device{}();
    shuffle(deck.begin(), deck.end(), default_random_engine(seed));
    for (int hand = 0; hand < 4; ++hand) sort(deck.begin() + 13 * hand, deck.begin() + 13 * hand + 13);
    for (auto& card : deck) cout << setw(4) << card;
}
