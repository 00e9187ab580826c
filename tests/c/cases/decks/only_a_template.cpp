#include <algorithm>
#include <random>
#include <vector>

using namespace std;

template <class It, class G>
void fy(It f, It l, G& g) {
  for (auto i = l - f - 1; i > 0; --i) {
    uniform_int_distribution<long> d(0, i);
    iter_swap(f + i, f + d(g));
  }
}
