#include <algorithm>
#include <array>
#include <cstdlib>
#include <ctime>

using namespace std;

void mix(array<array<int, 13>, 4>& t) {
  for (int i = 51; i > 0; i--) {
    int j = rand() % (i + 1);
    swap(t[i / 13][i % 13], t[j / 13][j % 13]);
  }
}

int main() {
  srand(time(NULL));
  array<array<int, 13>, 4> t;
  for (int i = 0; i < 52; i++) t[i / 13][i % 13] = i;
  mix(t);
}
