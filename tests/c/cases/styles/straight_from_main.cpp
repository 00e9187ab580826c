#include <algorithm>
#include <iostream>
#include <vector>
#include <ctime>
#include <cstdlib>
using namespace std;

int main() {
    srand(time(NULL));
    vector<int> v;
    for (int i = 0; i < 10; ++i) v.push_back(i);
    random_shuffle(v.begin(), v.end());
    for (size_t i = 0; i < v.size(); ++i) cout << v[i] << ' ';
    cout << endl;
}
