#include <algorithm>
#include <random>
#include <vector>

using namespace std;

void mix(vector<int>& v, mt19937 g) {
  for (int i = v.size() - 1; i > 0; i--) swap(v[i], v[uniform_int_distribution<int>(0, i)(g)]);
}

int main() {
  mt19937 g(random_device{}());
  vector<int> v{1, 2, 3, 4};
  mix(v, g);
  mix(v, g);
}
