// Every command, format and kind of input, at small and large sizes. It sets no targets: it shows the slowest work.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "bench/timing.hpp"
#include "languages/catalogue/catalogue.hpp"

namespace shuffleproof::bench {
namespace {

std::vector<std::string> all_jobs() {
  std::vector<std::string> jobs{
      "check", "report --format html", "count -n 3", "count -n 9 --summary", "count -n 10 --summary", "paths -n 3"};
  for (const char* format : {"text", "csv", "json", "markdown", "latex", "svg"}) {
    jobs.push_back(fmt::format("count -n 9 --format {}", format));
  }
  jobs.emplace_back("positions -n 52 --format csv");
  for (const char* command : {"check", "draws", "trace --seed 1", "positions"}) {
    for (const int n : {52, 520}) jobs.push_back(fmt::format("{} -n {}", command, n));
  }
  return jobs;
}

struct Measured {
  std::string shuffle;
  double seconds;
};

std::string slowest_of(const std::vector<Measured>& sorted) {
  if (sorted.empty()) return "";
  return fmt::format("{} ({})", in_words(sorted.back().seconds),
                     std::filesystem::path(sorted.back().shuffle).filename().string());
}

}  // namespace

std::vector<std::string> surveyed_shuffles() {
  std::vector<std::string> shuffles;
  for (const char* folder : {"examples", "bench/cases"}) {
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      if (file.is_regular_file()) shuffles.push_back(file.path());
    }
  }
  std::ranges::sort(shuffles);
  for (const CatalogueEntry& entry : catalogue()) shuffles.emplace_back(entry.name);
  return shuffles;
}

void run_all_cases() {
  const std::vector<std::string> shuffles = surveyed_shuffles();
  fmt::print(
      "| work, on {} shuffles | median | slowest answer | undecided | slowest of those |\n| --- | ---: | --- | ---: | "
      "--- |\n",
      shuffles.size());
  for (const std::string& job : all_jobs()) {
    std::vector<Measured> answered;
    std::vector<Measured> undecided;
    for (const std::string& shuffle : shuffles) {
      const Timing timing = time_of(shuffleproof(job, {shuffle}), 1, 0.02);
      (timing.status <= 1 ? answered : undecided).push_back({shuffle, timing.seconds});
    }
    std::ranges::sort(answered, {}, &Measured::seconds);
    std::ranges::sort(undecided, {}, &Measured::seconds);
    fmt::print("| `{}` | {} | {} | {} | {} |\n", job,
               answered.empty() ? "" : in_words(answered[answered.size() / 2].seconds), slowest_of(answered),
               undecided.size(), slowest_of(undecided));
  }
}

}  // namespace shuffleproof::bench
