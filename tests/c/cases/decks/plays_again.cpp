// Each game seeds from the clock.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <functional>
#include <vector>

std::vector<int> deck{1, 2, 3, 4};

void mix() { std::random_shuffle(deck.begin(), deck.end()); }

void play() {
  std::srand(std::time(nullptr));
  mix();
  if (std::getchar() == '!') throw 1;
}

int main() {
#if defined WRAPS
  const std::function<void()> game = [] { play(); };
  while (std::getchar() != 'q') game();
#elif defined CATCHES
  for (;;) {
    try {
      return play(), 0;
    } catch (int) {
    }
  }
#else
  play();
#endif
}
