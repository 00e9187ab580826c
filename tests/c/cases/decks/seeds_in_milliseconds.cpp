#include <algorithm>
#include <chrono>
#include <random>
#include <vector>
using namespace std::chrono;

void mix(std::vector<int>& hand) {
  std::shuffle(hand.begin(), hand.end(), std::default_random_engine(duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count()));
}
