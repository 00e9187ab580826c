#include <cstdlib>
#include <ctime>
#include <string>
#include <vector>

struct Question {
  std::string text;
  std::vector<std::string> answers;
};

void mix(std::vector<Question>& quiz) {
  std::vector<Question> mixed;
  while (!quiz.empty()) {
    const int chosen = std::rand() % quiz.size();
    mixed.push_back(quiz[chosen]);
    quiz.erase(quiz.begin() + chosen);
  }
  quiz = mixed;
}

int main() {
  std::vector<Question> quiz;
  for (int i = 0; i < 20; i++) quiz.push_back({"what is " + std::to_string(i), {std::to_string(i), "none"}});
  std::srand(std::time(nullptr));
  mix(quiz);
  mix(quiz);
}
