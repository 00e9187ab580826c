#include <algorithm>
#include <random>
#include <vector>

std::vector<int> load();

void mix(std::vector<int>& songs, std::mt19937& engine) { std::shuffle(songs.begin(), songs.end(), engine); }

int main() {
  std::vector<int> songs = load();
  std::mt19937 engine(42);
  mix(songs, engine);
}
