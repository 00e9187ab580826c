#include <algorithm>
#include <random>
#include <vector>

using namespace std;

void mix(vector<int>& v) {
  static mt19937 g(random_device{}());
  static int n = v.size();
  for (int i = n - 1; i > 0; i--) swap(v[i], v[g() % (i + 1)]);
}

int main() {
  vector<int> a{1, 2, 3}, b{1, 2, 3, 4, 5};
  mix(a);
  mix(b);
}
