// Runs the program for its results in JSON.
#pragma once

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/process.hpp"

namespace shuffleproof::testing {

// The arguments are in the shell's notation.
inline nlohmann::json results_of(const std::string& arguments) {
  const Finished finished = shell("shuffleproof " + arguments + " --format json");
  INFO(arguments, ": ", finished.err);
  nlohmann::json results = nlohmann::json::parse(finished.out, nullptr, false);
  REQUIRE(results.is_array());
  return results;
}

inline nlohmann::json result_of(const std::string& arguments) { return results_of(arguments).at(0); }

// Whether a string or a list of strings has this in it.
inline bool mentions(const nlohmann::json& text, std::string_view part) { return contains(text.dump(), part); }

// The body of Fisher-Yates on `a` and `n`, for tests of what is around it.
inline const std::string fair_loop = R"(
  for (int i = n - 1; i > 0; i--) {
    int j = rand() % (i + 1), t = a[i];
    a[i] = a[j];
    a[j] = t;
  }
)";
inline const std::string fair_function = "void shuffle(int *a, int n) {" + fair_loop + "}\n";
inline const std::string fair_file = "#include <stdlib.h>\n" + fair_function;

}  // namespace shuffleproof::testing
