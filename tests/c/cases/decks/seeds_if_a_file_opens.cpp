#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <fstream>

void mix(int* cards, int count) { std::random_shuffle(cards, cards + count); }

int main() {
  std::ifstream settings("settings.txt");
  if (settings.is_open()) std::srand(std::time(nullptr));
  int cards[] = {1, 2, 3, 4};
  mix(cards, 4);
}
