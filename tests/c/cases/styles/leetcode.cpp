#include <cstdlib>
#include <vector>
using namespace std;

class Solution {
    vector<int> original;

public:
    Solution(vector<int>& nums) : original(nums) {}
    vector<int> reset() { return original; }
    vector<int> shuffle() {
        vector<int> result(original);
        for (int i = 0; i < result.size(); i++) swap(result[i], result[i + rand() % (result.size() - i)]);
        return result;
    }
};
