#include <conio.h>
#include <windows.h>

#include <cstdlib>
#include <ctime>
#include <utility>

int main() {
  int a[] = {1, 2, 3, 4};
#ifndef UNSEEDED
  srand(time(nullptr));
#endif
  for (int i = 3; i > 0; i--) {
    std::swap(a[i], a[rand() % (i + 1)]);
    Sleep(100);
    getch();
  }
}
