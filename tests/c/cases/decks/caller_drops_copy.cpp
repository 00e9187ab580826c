#include <algorithm>
#include <iostream>
#include <vector>

using namespace std;

void mix(vector<int>& v) { random_shuffle(v.begin(), v.end()); }

class Deck {
  vector<int> c{1, 2, 3, 4};

 public:
  void shuffle() {
    auto t = c;
    mix(t);
  }

  int top() { return c[0]; }
};

int main() {
  Deck d;
  d.shuffle();
  cout << d.top();
}
