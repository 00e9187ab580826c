#include <algorithm>
#include <random>
#include <sstream>
#include <vector>

using namespace std;

int main() {
  vector<string> d;
  for (int i = 0; i < 5; i++) {
    ostringstream o;
    o << i << "H";
    d.push_back(o.str());
  }
  mt19937 g(random_device{}());
  shuffle(d.begin(), d.end(), g);
}
