#include <algorithm>
#include <random>
#include <vector>

using namespace std;

void mix(vector<int>& v, mt19937 g) { shuffle(v.begin(), v.end(), g); }

int main() {
  random_device device;
  vector<int> v{1, 2, 3, 4};
  for (int k = 0; k < 3; k++) {
    mt19937 g(device());
    mix(v, g);
  }
}
