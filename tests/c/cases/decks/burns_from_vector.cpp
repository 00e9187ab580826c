#include <cstdlib>
#include <utility>
#include <vector>
#include <ctime>

template <class Iterator>
void mix(Iterator first, Iterator last) {
  for (int n = last - first; n > 1; n--) std::swap(first[n - 1], first[rand() % n]);
}

int main() {
  srand(time(NULL));
  std::vector<int> deck{1, 2, 3, 4, 5, 6};
  deck.pop_back();
  mix(deck.begin(), deck.end());
}
