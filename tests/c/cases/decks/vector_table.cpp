#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <vector>

using namespace std;

int main() {
  vector<vector<int>> t(4, vector<int>(13));
  for (int i = 0; i < 52; i++) t[i / 13][i % 13] = i;
  srand(time(0));
  for (int i = 51; i > 0; i--) {
    int j = rand() % (i + 1);
    swap(t[i / 13][i % 13], t[j / 13][j % 13]);
  }
  for (auto& r : t)
    for (int c : r) cout << c << ' ';
}
