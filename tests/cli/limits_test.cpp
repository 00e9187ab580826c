// A limit allows the value that docs/limits.md states, and refuses one more.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <functional>

#include "support/limits.hpp"
#include "tests/support/process.hpp"

namespace shuffleproof::testing {
namespace {

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

void check_limit(const char* what, std::size_t limit, const char* command,
                 const std::function<std::string(std::size_t)>& program) {
  const Scratch scratch;
  const auto status_at = [&](std::size_t value) {
    return shell(fmt::format("shuffleproof {} -n 2 {}", command,
                             shell_quoted(scratch.write("p.shuffle", program(value)))))
        .status;
  };
  INFO(std::string(what));
  CHECK(status_at(limit) == 0);
  CHECK(status_at(limit + 1) == 3);
}

TEST_CASE("the limits on a program are exact") {
  check_limit("bytes", limits::source_bytes, "draws", [](std::size_t k) { return "x = 1\n" + repeated("#", k - 6); });
  check_limit("brackets", limits::nesting, "draws",
              [](std::size_t k) { return "x = " + repeated("(", k) + "1" + repeated(")", k); });
  check_limit("blocks", limits::nesting, "draws",
              [](std::size_t k) { return repeated("if 1 { ", k) + "x = 1" + repeated(" }", k); });
  check_limit("operators", limits::expression_depth, "draws",
              [](std::size_t k) { return "x = 1" + repeated("+1", k); });
  check_limit("bits", limits::number_bits, "draws", [](std::size_t k) { return fmt::format("x = 2^{}", k - 1); });
  check_limit("arrays", limits::arrays, "draws", [](std::size_t k) {
    std::string program;
    while (k-- > 0) program += fmt::format("array b{}\n", k);
    return program;
  });
  check_limit("draws of a tree", limits::tree_draws, "paths --format svg",
              [](std::size_t k) { return fmt::format("for i = 1 to {} {{ x = random(0, 0) }}", k); });
  check_limit("paths of a tree", limits::tree_leaves, "paths --format svg",
              [](std::size_t k) { return fmt::format("x = random(1, {})", k); });
  check_limit("draws of a trace", limits::traced_draws, "trace --seed 1 -o /dev/null",
              [](std::size_t k) { return fmt::format("for i = 1 to {} {{ x = random(0, 1) }}", k); });
}

}  // namespace
}  // namespace shuffleproof::testing
