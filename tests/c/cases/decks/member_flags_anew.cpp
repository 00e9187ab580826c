#include <cstdlib>
#include <iostream>
#include <set>
#include <ctime>

using namespace std;

class Deck {
  int cards[4];
  set<int> used;

 public:
  void shuffle() {
    for (int i = 0; i < 4; i++) {
      int j;
      do j = rand() % 4;
      while (used.count(j));
      used.insert(j);
      cards[i] = j;
    }
  }

  int top() { return cards[0]; }
};

int main() {
  srand(time(NULL));
  for (int again = 1; again; cin >> again) {
    Deck deck;
    deck.shuffle();
    cout << deck.top();
  }
}
