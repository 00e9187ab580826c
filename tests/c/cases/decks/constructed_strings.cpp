#include <cstdlib>
#include <string>

struct Hand {
  std::string names[4];

  Hand() {
    const char* all[] = {"ace", "king", "queen", "jack"};
    for (int i = 0; i < 4; i++) names[i] = all[i];
  }

  void mix() {
    for (int i = 0; i < 4; i++) std::swap(names[i], names[rand() % 4]);
  }
};

void start(Hand& hand) { hand.mix(); }
