// The containers, whose compiled parts are modelled, under a fixed series of changes.
#include <algorithm>
#include <list>
#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include "see.h"

template <class Iterator>
static unsigned long long walk(Iterator at, Iterator end) {
  unsigned long long sum = 0;
  for (; at != end; ++at) sum = sum * 1000003 + *at;
  return sum;
}

static void lists() {
  std::list<int> first, second;
  for (int step = 0; step < 16; ++step) {
    first.insert(std::next(first.begin(), step * 7 % (first.size() + 1)), step);
    if (step % 3 == 0) first.reverse(), second.reverse();
    if (step % 4 == 1) second.splice(second.begin(), first, std::next(first.begin()), first.end());
    if (step % 5 == 0) first.swap(second);
    if (step % 6 == 5) second.sort([](int left, int right) { return left % 3 < right % 3; });
    SEE(walk(first.begin(), first.end()));
    SEE(walk(second.rbegin(), second.rend()));
  }
}

static void trees() {
  std::multimap<int, int> tree;
  for (int step = 0; step < 20; ++step) {
    const int key = step * 5 % 7;
    if (step % 2 == 0) tree.emplace(key, step);
    if (step % 2 == 1) tree.emplace_hint(std::next(tree.begin(), step % (tree.size() + 1)), key, step);
    if (step % 3 == 0) tree.erase(std::next(tree.begin(), step % tree.size()));
    const std::multimap<int, int> copy = tree;
    unsigned long long sum = copy.count(key);
    for (auto at = copy.rbegin(); at != copy.rend(); ++at) sum = sum * 1000003 + at->second;
    SEE(sum);
  }
}

static void tables() {
  std::unordered_set<int> table;
  for (int step = 1; step <= 40; ++step) {
    table.insert(step * 37 % 1009);
    SEE(table.bucket_count());
  }
  SEE(walk(table.begin(), table.end()));
  table.max_load_factor(0.3f);
  table.reserve(70);
  SEE(walk(table.begin(), table.end()));
  const std::unordered_set<std::string> names{"", "ace", "the queen of hearts"};
  for (const std::string& name : names) SEE(name.size() + 100 * names.bucket(name));
}

static void strings() {
  SEE(std::stoi(" -12 cards"));
  for (const char* text : {"", "short", "too long for its own bytes"}) {
    std::string first = text, second = "ab";
    first.swap(second);
    first.insert(1, first.c_str());
    second.replace(0, second.size() / 2, second).append(std::to_string(-52));
    second = second;
    const std::string moved = std::move(first);
    SEE(digest(moved.data(), moved.size()) + first.size());
    SEE(digest(second.data(), second.size() + 1));
  }
}

static void edges() {
  volatile int count = 3;
  const std::string* several = new std::string[count];
  SEE(several[2].size());
  delete[] several;
  std::vector<int> numbers{4, -1, 4, 7};
  for (const int wanted : {4, 7, -1, 0}) {
    SEE(std::find(numbers.begin(), numbers.end(), wanted) - numbers.begin());
    SEE(std::find(&numbers[1], &numbers[3], wanted) - &numbers[0]);
  }
  lists();
  trees();
  tables();
  strings();
}
