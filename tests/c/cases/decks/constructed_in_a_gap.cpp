#include <console.h>

#include <cstdlib>
#include <ctime>
#include <utility>

struct Deck {
  int a[4] = {1, 2, 3, 4};
  Deck() { mix(); }
  void mix() {
    srand(time(nullptr));
    for (int i = 3; i > 0; i--) std::swap(a[i], a[rand() % (i + 1)]);
  }
};
using Pack = Deck;

int main() {
  Deck first;
  while (WaitForKey()) Pack next;
}
