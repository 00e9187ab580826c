// The benchmark; scripts/bench builds it and runs it from the root of the checkout.
#include <fmt/core.h>
#include <sys/stat.h>

#include <cstdio>
#include <string_view>

#include "bench/timing.hpp"

int main(int count, char** arguments) {
  using namespace shuffleproof::bench;
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  mkdir(scratch_folder.c_str(), 0777);
  const std::string_view part = count > 1 ? arguments[1] : "targets";
  if (part == "targets") return run_targets() ? 0 : 1;
  if (part == "grading") return run_grading() ? 0 : 1;
  if (part == "survey") {
    run_all_cases();
  } else if (part == "growth") {
    run_growth();
  } else {
    fmt::print(stderr, "usage: scripts/bench [targets|grading|survey|growth]\n");
    return 2;
  }
}
