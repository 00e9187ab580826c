#include <algorithm>
#include <random>
#include <vector>

using namespace std;

void mix(vector<int>& v, unsigned seed) {
  mt19937 g(seed);
  shuffle(v.begin(), v.end(), g);
}

int main() {
  vector<int> v{1, 2, 3, 4};
  mix(v, random_device{}());
}
