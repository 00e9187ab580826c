#include <cstdlib>
#include <ctime>
#include <vector>

std::vector<int> pick(const std::vector<int>& all, int wanted) {
  std::vector<int> kept(all.begin(), all.begin() + wanted);
  for (int i = wanted; i < (int)all.size(); i++) {
    int j = std::rand() % (i + 1);
    if (j < wanted) kept[j] = all[i];
  }
  return kept;
}

int main() {
  std::srand(std::time(nullptr));
  int sum = 0;
  for (int winner : pick({1, 2, 3, 4, 5, 6, 7}, 3)) sum += winner;
  return sum;
}
