#include <algorithm>
#include <cstdint>
#include <vector>

struct Xorshift {
    using result_type = std::uint32_t;
    std::uint32_t state = 2463534242;
    static constexpr result_type min() { return 1; }
    static constexpr result_type max() { return UINT32_MAX; }
    result_type operator()() { return state ^= state << 13, state ^= state >> 17, state ^= state << 5; }
};

void mix(std::vector<int>& deck) {
    static Xorshift engine;
    std::shuffle(deck.begin(), deck.end(), engine);
}
