#include <algorithm>
#include <random>

using namespace std;

int main() {
  int a[4] = {1, 2, 3, 4};
  unsigned seed = random_device{}();
  for (int i = 3; i > 0; i--) {
    mt19937 g(seed);
    swap(a[i], a[g() % (i + 1)]);
  }
}
