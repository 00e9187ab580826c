#include <algorithm>
#include <vector>
#include <ctime>
#include <cstdlib>

using namespace std;

void mix(vector<vector<int>>& t) {
  for (auto& r : t) random_shuffle(r.begin(), r.end());
}

int main() {
  srand(time(NULL));
  vector<vector<int>> t(4, vector<int>(13));
  for (int i = 0; i < 52; i++) t[i / 13][i % 13] = i;
  mix(t);
}
