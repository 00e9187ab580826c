// Times whole processes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace shuffleproof::bench {

using Command = std::vector<std::string>;

inline const std::string scratch_folder = "build/bench-files";
inline const std::string output_file = scratch_folder + "/output";  // what the last command printed

struct Timing {
  double seconds = 0;  // the median
  std::uint64_t peak_bytes = 0;
  int status = 0;
};

// Runs the command again until it has had `least_runs` runs and about `seconds_to_spend`.
Timing time_of(const Command& command, int least_runs = 5, double seconds_to_spend = 0.5);

// Likewise, but throws unless the command answers: a quick refusal must not pass for a quick answer.
Timing time_of_answer(const Command& command, int least_runs = 5);

// shuffleproof with these arguments, which are split at spaces, and then with `more`, which are not.
Command shuffleproof(const std::string& arguments, const Command& more = {});

// "4.2 ms", "1.31 s"
std::string in_words(double seconds);

// The catalogue, and the files in examples/ and bench/cases/.
std::vector<std::string> surveyed_shuffles();

// Each prints a Markdown table. The first two return whether every target was met and every answer right.
bool run_targets();
bool run_grading();
void run_all_cases();
void run_growth();

}  // namespace shuffleproof::bench
