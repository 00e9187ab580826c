#include <algorithm>
#include <iostream>
#include <random>
#include <string>
#include <vector>

int main() {
  std::vector<std::string> lines;
  for (std::string line; std::getline(std::cin, line);) lines.push_back(line);
  std::shuffle(lines.begin(), lines.end(), std::mt19937(std::random_device{}()));
}
