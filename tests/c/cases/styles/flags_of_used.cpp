#include <cstdlib>
#include <vector>

std::vector<int> permutation(int n) {
    std::vector<bool> used(n);
    std::vector<int> order;
    while ((int)order.size() < n) {
        int k = std::rand() % n;
        if (used[k]) continue;
        used[k] = true;
        order.push_back(k);
    }
    return order;
}
