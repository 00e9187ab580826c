#include <algorithm>
#include <random>
#include <vector>

using namespace std;

void mix(vector<int>& v, mt19937 g) { shuffle(v.begin(), v.end(), g); }
