#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <utility>

int a[] = {1, 2, 3, 4};

void mix() {
  srand(time(nullptr));
  for (int i = 3; i > 0; i--) std::swap(a[i], a[rand() % (i + 1)]);
}

void play() {
  mix();
  if (getchar() == 'x') throw 1;
}

int main() {
  while (true) {
    try {
      play();
      break;
    } catch (int) {
    }
  }
}
