#include <algorithm>
#include <vector>

int rand() noexcept { return 4; }

void mix(std::vector<int>& a) {
  for (int i = a.size() - 1; i > 0; i--) std::swap(a[i], a[rand() % (i + 1)]);
}
