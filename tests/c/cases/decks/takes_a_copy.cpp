#include <cstdlib>
#include <vector>

void mix(std::vector<int> pack) {
  for (int i = pack.size() - 1; i > 0; i--) std::swap(pack[i], pack[rand() % (i + 1)]);
}
