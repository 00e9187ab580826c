#include <cstdlib>
#include <unordered_set>
#include <vector>

std::vector<int> shuffled(const std::vector<int>& in) {
    std::unordered_set<int> used;
    std::vector<int> out;
    while (out.size() < in.size()) {
        int k = std::rand() % in.size();
        if (used.count(k)) continue;
        used.insert(k);
        out.push_back(in[k]);
    }
    return out;
}
