#include <cstdlib>
#include <ctime>
#include <fstream>
#include <string>
#include <vector>

int main() {
  std::ifstream file("guests.txt");
  if (!file.is_open()) return 1;
  std::vector<std::string> guests;
  while (!file.eof()) {
    std::string name;
    file >> name;
    guests.push_back(name);
  }
  file.close();
  std::srand(std::time(nullptr));
  for (std::string& guest : guests) guest.swap(guests[std::rand() % guests.size()]);
}
