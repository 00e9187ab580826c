// One function shuffles the stock and then deals from it.
#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <vector>

std::vector<int> stock, north, south;

void start() {
  for (int card = 1; card <= 6; ++card) stock.push_back(card);
  for (int i = 5; i > 0; --i) std::swap(stock[i], stock[std::rand() % (BOUND)]);
#ifdef RIGGED
  std::iter_swap(stock.begin(), std::min_element(stock.begin(), stock.end()));
  north.assign(stock.begin(), stock.end());
  south.assign(stock.rbegin(), stock.rend());
#else
  for (int round = 0; round < 3; ++round) {
    north.push_back(stock.back());
    stock.pop_back();
    south.push_back(stock.back());
    stock.pop_back();
  }
#endif
}

int main() {
  std::srand(std::time(nullptr));
  start();
}
