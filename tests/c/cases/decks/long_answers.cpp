// Some answers are too long to lie within their strings.
#include <cstdlib>
#include <ctime>
#include <string>

void mix(std::string* answers, int count) {
  for (int i = count - 1; i > 0; i--) {
    const int j = std::rand() % (i + 1);
    const std::string kept = answers[i];
    answers[i] = answers[j];
    answers[j] = kept;
  }
}

int main() {
  std::string answers[][3] = {{"the first of three answers", "short", "the last of the three"}, {"yes", "no", "maybe"}};
  std::srand(std::time(nullptr));
  for (int question = 0; question < 2; question++) mix(answers[question], 3);
}
