#include <algorithm>
#include <random>

template <class Iterator>
void knuth(Iterator first, Iterator last) {
    static std::random_device device;
    static std::seed_seq seeds{device(), device(), device(), device()};
    static std::mt19937_64 engine(seeds);
    for (; last - first > 1; ++first) std::iter_swap(first, first + engine() % (last - first));
}
