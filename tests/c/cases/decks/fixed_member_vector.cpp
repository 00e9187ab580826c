#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <vector>

using namespace std;

class Deck {
  vector<int> c;

 public:
  Deck() {
    for (int i = 0; i < 52; i++) c.push_back(i);
  }
  void shuffle() {
    for (int i = 51; i > 0; i--) swap(c[i], c[rand() % (i + 1)]);
  }
};

int main() {
  srand(time(0));
  Deck d;
  d.shuffle();
}
