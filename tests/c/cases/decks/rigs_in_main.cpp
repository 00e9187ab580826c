#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
#include <ctime>
#include <cstdlib>

using namespace std;

int main() {
  srand(time(NULL));
  vector<string> names{"Ann", "Bo", "Cy", "Di"};
  random_shuffle(names.begin(), names.end());
  cout << "The order is" << endl;
  if (names[0] == "Bo") swap(names[0], names[3]);
  for (const string& name : names) cout << name << endl;
}
