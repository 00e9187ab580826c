#include <algorithm>
#include <iostream>
#include <vector>

using namespace std;

vector<int> shuffled(vector<int> v) {
  random_shuffle(v.begin(), v.end());
  return v;
}

int main() {
  vector<int> v{1, 2, 3, 4};
  shuffled(v);
  for (int c : v) cout << c;
}
