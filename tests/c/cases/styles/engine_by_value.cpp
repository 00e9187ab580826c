#include <random>
#include <string>

int below(std::mt19937 engine, int bound) { return std::uniform_int_distribution<int>(0, bound - 1)(engine); }

void scramble(std::string& word, std::mt19937& engine) {
    for (int i = word.size(); i > 1; --i) std::swap(word[i - 1], word[below(engine, i)]);
}
