// Runs a test's own text in the real python3, node or java.
#pragma once

#include <fmt/format.h>

#include <sstream>
#include <string>
#include <vector>

#include "tests/c/results.hpp"

namespace shuffleproof::testing {

template <class... Values>
std::string filled(const std::string& pattern, const Values&... values) {
  return fmt::format(fmt::runtime(pattern), values...);
}

inline std::vector<std::string> lines_in(std::istream&& text) {
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

// The lines that it prints.
inline std::vector<std::string> really_run(const std::string& command, const std::string& name,
                                           const std::string& text) {
  const Scratch scratch;
  const Finished finished = shell(command + " " + scratch.write(name, text));
  INFO(finished.err);
  REQUIRE(finished.status == 0);
  return lines_in(std::istringstream(finished.out));
}

}  // namespace shuffleproof::testing
