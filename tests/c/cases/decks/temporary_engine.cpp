#include <algorithm>
#include <random>
#include <vector>

using namespace std;

void mix(vector<int>& v, default_random_engine g) { shuffle(v.begin(), v.end(), g); }

int main() {
  random_device device;
  vector<int> v{1, 2, 3, 4};
  mix(v, default_random_engine(device()));
}
