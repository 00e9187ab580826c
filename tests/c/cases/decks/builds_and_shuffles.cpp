#include <algorithm>
#include <vector>
#include <ctime>
#include <cstdlib>

using namespace std;

struct Deck {
  vector<int> cards;

  void build() {
    for (int i = 0; i < 52; i++) cards.push_back(i);
    random_shuffle(cards.begin(), cards.end());
  }
};

int main() {
  srand(time(NULL));
  Deck deck;
  deck.build();
}
