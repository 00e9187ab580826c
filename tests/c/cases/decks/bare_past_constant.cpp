#include <algorithm>
#include <cstdlib>

using namespace std;

const int N = 6;

void mix(int* a) {
  for (int i = N; i > 0; i--) swap(a[i], a[rand() % (i + 1)]);
}
