// Time and memory at a usual size and at ten times that, beside how much the job itself grows.
#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <functional>

#include "bench/timing.hpp"
#include "languages/catalogue/catalogue.hpp"

namespace shuffleproof::bench {
namespace {

struct Series {
  std::string label;
  std::function<Command(int size)> command;
  int usual_size;
  int larger_size;
  std::string_view job_grows;
};

// The arguments have a {} for the size.
Series plain(std::string_view arguments, int usual_size, int larger_size, std::string_view job_grows) {
  return {"`" + fmt::format(fmt::runtime(arguments), "N") + "`",
          [=](int size) { return shuffleproof(fmt::format(fmt::runtime(arguments), size)); }, usual_size, larger_size,
          job_grows};
}

Command count_long_program(int lines) {
  const std::string path = scratch_folder + "/long.shuffle";
  std::ofstream file(path);
  for (int line = 0; line < lines; ++line) file << fmt::format("swap a[{}], a[{}]\n", line % 5, line % 3);
  file << find_in_catalogue("naive")->text;
  return shuffleproof("count -n 5 " + path);
}

Command check_folder(int files) {
  const std::string folder = fmt::format("{}/folder-of-{}", scratch_folder, files);
  std::filesystem::create_directories(folder);
  for (int file = 0; file < files; ++file) {
    std::ofstream(fmt::format("{}/{}.shuffle", folder, file)) << catalogue()[file % 4].text;
  }
  return shuffleproof("check " + folder);
}

Command verify_many_proofs(int files) {
  const std::string path = scratch_folder + "/many.json";
  Command check = check_folder(files);
  check.insert(check.end(), {"--certificate", path});
  time_of(check, 1, 0);
  return shuffleproof("verify " + path);
}

std::string time_and_memory(const Timing& timing) {
  return fmt::format("{}, {:.0f} MB", in_words(timing.seconds), static_cast<double>(timing.peak_bytes) / 1e6);
}

}  // namespace

void run_growth() {
  fmt::print("| work | N | usual | larger | time grows | the job grows |\n| --- | --- | ---: | ---: | ---: | --- |\n");
  for (const Series& series : {
           Series{"`count` of a program of N lines", count_long_program, 5000, 50'000, "10x"},
           {"`check` of a folder of N programs", check_folder, 100, 1000, "10x"},
           {"`verify` of their N proofs", verify_many_proofs, 100, 1000, "10x"},
           plain("divides --not n^n n! -n 2..{}", 100'000, 1'000'000, "10x"),
           plain("count naive -n {} --format csv", 9, 10, "10x: the rows"),
           plain("paths naive -n {}", 7, 8, "20x: the rows"),
           plain("count random-pairs -n 3 --set k={}", 1000, 10'000, "100x: draws times digits"),
           plain("count random-pairs -n 7 --set k={} --summary", 100, 1000, "100x: draws times digits"),
           plain("draws redraw -n 54 --at-most {}", 500, 5000, "100x: draws times digits"),
           plain("trace naive --seed 1 -n {}", 52, 520, "100x: the cards shown"),
           plain("check redraw -n {}", 52, 520, "100x: the edges"),
           plain("check examples/inside-out.shuffle -n {}", 52, 520, "1,000x: the cards that the edges move"),
           plain("check bench/cases/fisher_yates.c -n {}", 52, 520, "100x: the edges"),
           plain("positions naive -n {}", 52, 520, "16,000x: cards times edges times digits"),
       }) {
    const Timing usual = time_of_answer(series.command(series.usual_size), 3);
    const Timing larger = time_of_answer(series.command(series.larger_size), 3);
    fmt::print("| {} | {}, {} | {} | {} | {:.0f}x | {} |\n", series.label, series.usual_size, series.larger_size,
               time_and_memory(usual), time_and_memory(larger), larger.seconds / usual.seconds, series.job_grows);
  }
}

}  // namespace shuffleproof::bench
