// A class in a scratch folder, and the grades that it gets.
#pragma once

#include <doctest/doctest.h>

#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/process.hpp"

namespace shuffleproof::testing {

// A Python function that draws the partner of card i from range(choices).
inline std::string python_shuffle(const std::string& choices, const std::string& name = "shuffle") {
  return "import random\ndef " + name +
         "(a):\n    n = len(a)\n    for i in range(n - 1, 0, -1):\n        j = random.randrange(" + choices +
         ")\n        a[i], a[j] = a[j], a[i]\n";
}
inline const std::string fair_python = python_shuffle("i + 1");
inline const std::string naive_python = python_shuffle("n");

struct Row {
  std::string verdict;
  std::string score;  // as JSON
  std::string file;
  std::string function;
  std::string feedback;
};

using Grades = std::map<std::string, Row>;  // by submission

inline Grades grades_in(const Finished& finished) {
  REQUIRE_MESSAGE(finished.status == 0, finished.err);
  Grades grades;
  for (const nlohmann::json& row : nlohmann::json::parse(finished.out)) {
    const Row read{row.at("verdict"), row.at("score").dump(), row.at("file"), row.at("function"), row.at("feedback")};
    CHECK(grades.emplace(row.at("submission"), read).second);
  }
  return grades;
}

// "a=uniform b=error"
inline std::string verdicts_of(const Grades& grades) {
  std::string verdicts;
  for (const auto& [name, row] : grades) verdicts += (verdicts.empty() ? "" : " ") + name + "=" + row.verdict;
  return verdicts;
}

class Classroom : public Scratch {
 public:
  void hand_in(const std::string& name, std::string_view bytes) const { write("class/" + name, bytes); }

  Finished shell_here(const std::string& command) const {
    return shell("cd " + shell_quoted(folder()) + " && " + command);
  }

  void prepare(const std::string& command) const {
    const Finished finished = shell_here(command);
    REQUIRE_MESSAGE(finished.status == 0, finished.err);
  }

  Grades grade(const std::string& arguments = "class") const {
    return grades_in(shell_here("shuffleproof grade -n 3 --format json " + arguments));
  }
};

}  // namespace shuffleproof::testing
