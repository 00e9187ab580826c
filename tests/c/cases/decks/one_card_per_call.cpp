#include <cstdlib>
#include <iostream>
#include <vector>
#include <ctime>

using namespace std;

int drawCard(vector<int>& pool) {
  int k = rand() % pool.size();
  int c = pool[k];
  pool.erase(pool.begin() + k);
  return c;
}

int main() {
  srand(time(NULL));
  vector<int> pool{1, 2, 3, 4, 5}, deck;
  while (!pool.empty()) deck.push_back(drawCard(pool));
  for (int c : deck) cout << c;
}
