#include <cstdlib>
#include <set>
#include <vector>

void shuffle(const std::vector<int>& in, std::vector<int>& out) {
    std::set<int> used;
    while (used.size() < in.size()) {
        int k = std::rand() % in.size();
        if (used.insert(k).second) out.push_back(in.at(k));
    }
}
