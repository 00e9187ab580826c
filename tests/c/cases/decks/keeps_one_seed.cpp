// Each way of playing again repeats the first deal.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <iostream>
#include <random>
#include <vector>

#ifdef TWINS
using Engine = std::mt19937&;
#else
using Engine = std::mt19937;
#endif

std::vector<int> deck{1, 2, 3, 4};

void mix(Engine engine) { std::shuffle(deck.begin(), deck.end(), engine); }

int main() {
#if defined ASKS
  std::mt19937 engine(std::random_device{}());
  do mix(engine);
  while (std::getchar() == 'y');
#elif defined COUNTS
  std::mt19937 engine(std::random_device{}());
  int rounds = 0;
  std::cin >> rounds;
  for (int round = 0; round < rounds; round++) mix(engine);
#else
  std::mt19937 one(std::time(nullptr)), other(std::time(nullptr));
  mix(one);
  mix(other);
#endif
}
