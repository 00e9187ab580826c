#include <cstdlib>
#include <vector>

std::vector<int> mix(std::vector<int> pool) {
    std::vector<int> dealt;
    for (std::size_t i = 0; i < pool.size(); i++) {
        int j = std::rand() % pool.size();
        dealt.push_back(pool[j]);
        pool.erase(pool.begin() + j);
    }
    return dealt;
}
