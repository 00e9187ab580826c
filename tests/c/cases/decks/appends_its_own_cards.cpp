#include <algorithm>
#include <cstdlib>
#include <vector>

void build(std::vector<int>& pack) {
  int numbers[20];
  for (int i = 0; i < 20; i++) numbers[i] = 100 + i;
  std::random_shuffle(numbers, numbers + 20);
  for (int number : numbers) pack.push_back(number);
}
