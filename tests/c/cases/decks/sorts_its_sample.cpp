#include <algorithm>
#include <vector>

std::vector<int> ticket(int lowest, int highest, int count) {
  std::vector<int> balls;
  for (int ball = lowest; ball <= highest; ++ball) balls.push_back(ball);
  std::random_shuffle(balls.begin(), balls.end());
  balls.resize(count);
  std::sort(balls.begin(), balls.end());
  return balls;
}

int main(int count, char**) {
  asm("");
  return ticket(1, count, 25)[0];
}
