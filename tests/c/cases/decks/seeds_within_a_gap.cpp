#include <console.h>
#include <cstdlib>
#include <ctime>
#include <utility>

void mix(int (&a)[4]) {
  srand(time(nullptr));
  for (int i = 3; i > 0; i--) std::swap(a[i], a[rand() % (i + 1)]);
}

int main() {
  int cards[] = {1, 2, 3, 4};
  mix(cards);
  if (WaitForKey()) mix(cards);
}
