// The targets of `grade`. Every class is half fair and half naive, and a wrong count of either ends the benchmark.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <stdexcept>

#include "bench/timing.hpp"
#include "support/files.hpp"
#include "support/lines.hpp"

namespace shuffleproof::bench {
namespace {

// In the text, {0} is a comment that makes each student's file differ, and {1} is the size of the draw.
struct Homework {
  const char* file;
  const char* text;
};

constexpr Homework cpp_homework[] = {{"shuffle.cpp", R"(// {0}
#include <algorithm>
#include <random>
#include <vector>
void shuffle(std::vector<int>& cards) {{
  static std::mt19937 generator(std::random_device{{}}());
  const int n = cards.size();
  for (int i = n - 1; i > 0; i--) {{
    std::uniform_int_distribution<int> pick(0, {1} - 1);
    std::swap(cards[i], cards[pick(generator)]);
  }}
}}
)"}};

constexpr Homework script_homework[] = {{"deck.py", R"(# {0}
import random
def shuffle(cards):
    n = len(cards)
    for i in range(n - 1, 0, -1):
        j = random.randrange({1})
        cards[i], cards[j] = cards[j], cards[i]
)"},
                                        {"Deck.java", R"(// {0}
import java.util.Random;
public class Deck {{
  static void shuffle(int[] cards) {{
    Random random = new Random();
    int n = cards.length;
    for (int i = n - 1; i > 0; i--) {{
      int j = random.nextInt({1});
      int held = cards[i]; cards[i] = cards[j]; cards[j] = held;
    }}
  }}
}}
)"},
                                        {"deck.js", R"(// {0}
function shuffle(cards) {{
  const n = cards.length;
  for (let i = n - 1; i > 0; i--) {{
    const j = Math.floor(Math.random() * ({1}));
    [cards[i], cards[j]] = [cards[j], cards[i]];
  }}
}}
)"}};

struct Class {
  std::string folder;
  std::vector<std::string> files;
};

Class class_of(std::span<const Homework> homework, std::size_t students) {
  Class made{fmt::format("{}/class-of-{}-{}", scratch_folder, students, homework.front().file)};
  for (std::size_t student = 0; student < students; ++student) {
    const Homework& work = homework[student % homework.size()];
    const std::string folder = fmt::format("{}/{:04}", made.folder, student);
    std::filesystem::create_directories(folder);
    std::ofstream(made.files.emplace_back(folder + "/" + work.file))
        << fmt::format(fmt::runtime(work.text), student, student % 2 == 0 ? "i + 1" : "n");
  }
  return made;
}

Timing time_of_grading(const Class& graded, int runs) {
  const Timing timing = time_of_answer(shuffleproof("grade -n 2..6 --format csv", {graded.folder}), runs);
  const std::string table = read_file(output_file, SIZE_MAX);
  for (const char* verdict : {",uniform,1,", ",biased,0,"}) {
    const auto has_it = [&](std::string_view row) { return row.find(verdict) != std::string_view::npos; };
    if (2 * std::ranges::count_if(lines_of(table), has_it) != std::ssize(graded.files))
      throw std::runtime_error("wrong grades: see " + output_file);
  }
  return timing;
}

bool print_row(std::string_view work, double seconds, const std::string& measured, const char* target, bool is_met) {
  fmt::print("| {} | {} | {} | {}{} |\n", work, in_words(seconds), measured, target, is_met ? "" : " **missed**");
  return is_met;
}

bool meets_memory_target(const char* languages, const Timing& hundred, const Timing& thousand) {
  const auto megabytes = [](const Timing& timing) { return static_cast<double>(timing.peak_bytes) / 1e6; };
  return print_row(fmt::format("the largest process, from 100 to 1,000 submissions in {}", languages), thousand.seconds,
                   fmt::format("{:.1f} MB to {:.1f} MB", megabytes(hundred), megabytes(thousand)), "a tenth more",
                   10 * thousand.peak_bytes <= 11 * hundred.peak_bytes);
}

}  // namespace

bool run_grading() {
  fmt::print("| work | time | measured | target |\n| --- | ---: | --- | --- |\n");
  const Timing hundred_scripts = time_of_grading(class_of(script_homework, 100), 3);
  const Timing scripts = time_of_grading(class_of(script_homework, 1000), 3);
  bool all_met = print_row("`grade` on 1,000 Python, Java and JavaScript submissions at n = 2..6", scripts.seconds,
                           in_words(scripts.seconds), "10 s", scripts.seconds <= 10);
  all_met &= meets_memory_target("those languages", hundred_scripts, scripts);

  const Class cpp_class = class_of(cpp_homework, 100);
  double compiling = 0;
  for (const std::string& file : cpp_class.files)
    compiling += time_of({"clang++", "-c", file, "-o", scratch_folder + "/object.o"}, 1, 0).seconds;
  const Timing cpp = time_of_grading(cpp_class, 3);
  all_met &= print_row("`grade` on 100 C++ submissions with `<vector>`, `<algorithm>` and `<random>`", cpp.seconds,
                       fmt::format("{:.2f} of compiling them in turn", cpp.seconds / compiling), "0.2",
                       5 * cpp.seconds <= compiling);
  all_met &= meets_memory_target("C++", cpp, time_of_grading(class_of(cpp_homework, 1000), 1));
  return all_met;
}

}  // namespace shuffleproof::bench
