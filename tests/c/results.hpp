// Runs the program for its results in JSON.
#pragma once

#include <doctest/doctest.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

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

// Of the table expected.tsv in a folder of sample files.
struct Row {
  std::string file;
  std::string options;
  std::string verdicts;  // any of which is right, with | between them
};

inline std::vector<Row> rows_of(const std::string& folder) {
  std::ifstream table(folder + "expected.tsv");
  std::vector<Row> rows;
  std::string line;
  for (std::getline(table, line); std::getline(table, line);) {
    std::istringstream fields(line);
    Row& row = rows.emplace_back();
    for (std::string* field : {&row.file, &row.options, &row.verdicts}) std::getline(fields, *field, '\t');
  }
  return rows;
}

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
