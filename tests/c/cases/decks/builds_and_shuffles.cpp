#include <algorithm>
#include <vector>

using namespace std;

struct Deck {
  vector<int> cards;

  void build() {
    for (int i = 0; i < 52; i++) cards.push_back(i);
    random_shuffle(cards.begin(), cards.end());
  }
};

int main() {
  Deck deck;
  deck.build();
}
