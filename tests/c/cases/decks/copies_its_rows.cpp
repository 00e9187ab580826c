#include <cstdlib>
#include <vector>

void mix(std::vector<std::vector<double>>& samples) {
  for (std::size_t i = 0; i < samples.size(); i++) {
    const int j = std::rand() % samples.size();
    const std::vector<double> spare = samples[i];
    samples[i] = samples[j];
    samples[j] = spare;
  }
}
