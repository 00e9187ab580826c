#include <cstdlib>
#include <ctime>
#include <string>

void mix(char* letters, int count) {
  for (; count > 1; --count) std::swap(letters[count - 1], letters[std::rand() % count]);
}

int main() {
  std::srand(std::time(nullptr));
  std::string word = "planet";
  mix(&word[0], word.size());
}
