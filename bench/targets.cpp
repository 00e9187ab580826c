// The speed targets, each measured beside its baseline in the same run.
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <tuple>

#include "bench/scoreboard.hpp"
#include "enumerate/engines/count.hpp"
#include "languages/catalogue/catalogue.hpp"
#include "languages/shuffle.hpp"
#include "support/files.hpp"

namespace shuffleproof::bench {
namespace {

std::set<std::string> programs_in(const char* folder) {
  std::set<std::string> paths;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    if (file.path().extension() == ".shuffle") paths.insert(file.path());
  }
  return paths;
}

// The derangements have a state for each order or each set of cards.
std::vector<CatalogueEntry> catalogue_for_real_decks() {
  std::vector<CatalogueEntry> entries(catalogue().begin(), catalogue().end());
  std::erase_if(entries, [](const CatalogueEntry& entry) {
    return open_shuffle(load_source(std::string(entry.name), {}))->goal() == Goal::derangement;
  });
  return entries;
}

class Targets : Scoreboard {
 public:
  bool run() {
    counting();
    small_commands();
    proving();
    questions();
    claims();
    styles();
    large_decks();
    c_and_cpp();
    scripts();
    return all_met();
  }

 private:
  void counting() {
    const double walk = time_of({"build/walk", "9"}, 3).seconds;
    const double summary = faster(plain("count naive -n 9 --summary"), "merge 9", unit(), 5);
    row("the same", summary, fmt::format("{:.0f}x `walk 9`", walk / summary), "300x", walk / summary >= 300);
    faster({"the same, given with `-e`",
            shuffleproof("count -n 9 --summary -e", {"for i = 0 to n-1 { swap a[i], a[random(0, n-1)] }"})},
           "merge 9", unit(), 5);
    faster({"the same, from the other end",
            shuffleproof("count -n 9 --summary -e", {"for i = n-1 downto 0 { swap a[i], a[random(0, n-1)] }"})},
           "merge 9", unit(), 5);
    faster(plain("count naive -n 9 --summary --method walk"), "walk 9", walk, 3);
    faster(plain("count naive -n 11 --summary"), "merge 11", time_of({"build/merge", "11"}, 1).seconds, 120);
    const Timing twelve = time_of(shuffleproof("count naive -n 12 --summary"), 3);
    row("`count naive -n 12 --summary`", twelve.seconds,
        fmt::format("{:.2f} GB", static_cast<double>(twelve.peak_bytes) / 1e9), "3 GB",
        twelve.peak_bytes <= 3'000'000'000);
    thirteen_cards();
    check_naive(11, {"91693", "1024", "35696", "119942830785"});
    check_naive(12, {"340306", "2048", "140152", "3761004532550"});

    within({plain("count naive -n 9")}, 1);
    std::vector<Work> listings;
    for (const char* format : {"text", "csv", "json", "markdown", "latex"}) {
      for (const char* work : {"count naive -n 9", "count naive -n 9 --sort count", "paths naive -n 7"}) {
        listings.push_back(plain(fmt::format("{} --format {}", work, format)));
      }
    }
    within(listings, 2, "full listings");

    std::vector<Work> summaries;
    for (const CatalogueEntry& entry : catalogue_for_real_decks()) {
      const Work work = plain(fmt::format("count {} -n 9 --summary", entry.name));
      if (entry.name == "riffle" || entry.name == "rejection-off-by-one") {
        within({work}, 30);
      } else {
        summaries.push_back(work);
      }
    }
    for (const std::string& path : programs_in("bench/cases")) {
      summaries.push_back(plain(fmt::format("count {} -n 9 --summary", path)));
    }
    within(summaries, 1, "other summaries");
    for (const std::string& path : programs_in("bench/cases/costly")) {
      within({plain(fmt::format("count {} -n 9 --summary", path))}, 5);
    }
  }

  void thirteen_cards() {
    const Timing run = time_of(shuffleproof("count naive -n 13 --summary --format json"), 1, 0);
    if (run.status == 0 && read_file(output_file, SIZE_MAX).find(R"("min": "4096")") == std::string::npos)
      throw std::runtime_error("the counts at n = 13 are wrong");
    const double gibibytes = static_cast<double>(run.peak_bytes) / (1 << 30);
    row("`count naive -n 13 --summary`", run.seconds,
        run.status == 0 ? fmt::format("{:.1f} GiB", gibibytes) : "refused", "16 GiB and 5 minutes",
        run.status == 0 && gibibytes <= 16 && run.seconds <= 300);
  }

  void small_commands() {
    const std::string proof = scratch_folder + "/small.json";
    time_of(shuffleproof("check naive -n 3 --certificate " + proof), 1, 0);
    within({plain("count naive -n 3"),
            plain("paths naive -n 3"),
            plain("trace naive -n 3 --seed 1"),
            plain("positions naive -n 3"),
            plain("draws naive -n 3"),
            plain("check naive -n 3"),
            plain("divides n! n^n -n 3"),
            {"`verify`", shuffleproof("verify " + proof)},
            plain("list"),
            plain("show naive")},
           0.1, "commands at n = 3");
  }

  void proving() {
    within({plain("check naive -n 54"), plain("check fisher-yates -n 54"), plain("positions naive -n 54"),
            plain("positions fisher-yates -n 54")},
           1, "at 54 cards");
    std::vector<Work> checks;
    for (const CatalogueEntry& entry : catalogue_for_real_decks())
      checks.push_back(plain(fmt::format("check {} -n 52", entry.name)));
    within(checks, 15, "catalogue checks");
    std::vector<Work> samples;
    for (const char* sampler : {"hand.shuffle", "one_pass.shuffle", "reservoir.shuffle --set k=5 --take 5",
                                "reservoir_short.shuffle --set k=5 --take 5", "tail_sample.shuffle --set k=5 --take -5",
                                "tail_sample_mended.shuffle --set k=5 --take -5 --goal order"}) {
      samples.push_back(plain(fmt::format("check tests/proofs/cases/samples/{} -n 52", sampler)));
    }
    within(samples, 2, "samples of 5 from 52");
    within({plain("check naive -n 520"), plain("check fisher-yates -n 520")}, 15, "at 520 cards");
    within({plain("divides --not n! n^n -n 3..1000000")}, 15);
    const std::string proof = scratch_folder + "/proof.json";
    for (const char* writer :
         {"check naive -n 54", "check redraw -n 52", "check riffle -n 52", "divides --not n! n^n -n 3..1000000"}) {
      const double writing = time_of(shuffleproof(writer, {"--certificate", proof})).seconds;
      const double verifying = time_of(shuffleproof("verify " + proof)).seconds;
      row(fmt::format("`verify` after `{}`", writer), verifying, fmt::format("{:.2f} of its time", verifying / writing),
          "1", verifying <= writing);
    }
    within({plain("report naive fisher-yates --format html")}, 10);
  }

  void questions() {
    within({plain("chance naive -n 9 --of inversions")}, 1);
    within({plain("chance naive -n 52 --of inversions")}, 15);
    within(
        {plain("chance naive -n 52 --of a[0]+a[1]+a[2]"), plain("chance naive -n 52 --of place(1)+place(2)<place(3)")},
        50, "questions on three cards");
    aim_at(plain("chance riffle -n 52 --of a[0]+a[1]<a[2]"), 50);
  }

  void claims() {
    std::vector<Work> sheet;
    std::ifstream lines("tests/proofs/cases/claims.tsv");
    std::string divisor, dividend, sizes, claim, answer;
    std::getline(lines, answer);
    while (std::getline(lines, divisor, '\t')) {
      for (std::string* cell : {&dividend, &sizes, &claim}) std::getline(lines, *cell, '\t');
      std::getline(lines, answer);
      sheet.push_back(
          plain(fmt::format("divides {}{} {} -n {}", claim == "divides" ? "" : "--not ", divisor, dividend, sizes)));
    }
    within(sheet, 1, "textbook claims");
    const Work open = plain("divides --not n 2^n-1 -n 2..");
    const double seconds = time_of(open.command, 3).seconds;
    row(open.label, seconds, "undecided, as no rule covers it", "1 s", seconds <= 1);
  }

  void styles() {
    within({plain("check examples/redraw-flags.shuffle -n 52")}, 1);
    within({plain("count riffle -n 52 --summary")}, 1);
    within({plain("count examples/sort-by-keys.shuffle -n 9 --summary")}, 1);
    within({plain("check tests/c/styles/probe_slot.c")}, 5);
    within({plain("check tests/c/styles/thousand_swaps.c")}, 10);
  }

  // Each shuffle that misses gets a row of its own.
  void large_decks() {
    constexpr double units = 30;
    int quick = 0;
    Work slowest;
    Timing longest;
    for (const std::string& shuffle : surveyed_shuffles()) {
      const Work work = plain("check -n 520 " + shuffle);
      const Timing timing = time_of(work.command, 1, 0);
      if (timing.status > 1 || timing.seconds > units * unit()) {
        show_aim(work, timing, units);
        continue;
      }
      ++quick;
      if (timing.seconds > longest.seconds) std::tie(slowest, longest) = std::tie(work, timing);
    }
    show_aim({fmt::format("slowest of {} other surveyed shuffles: {}", quick, slowest.label)}, longest, units);
  }

  void c_and_cpp() {
    const auto compile = [](const std::string& file) {
      return Command{"clang", "-c", file, "-o", scratch_folder + "/object.o"};
    };
    for (const char* name : {"fisher_yates.c", "naive.c", "fisher_yates.cpp", "naive.cpp"}) {
      const std::string file = std::string("bench/cases/") + name;
      const double allowed = 2 * time_of(compile(file)).seconds + unit();
      const double taken = time_of_answer(shuffleproof("check -n 52 " + file)).seconds;
      row(fmt::format("`check {} -n 52`", name), taken,
          fmt::format("{:.2f} of two compiles and a unit", taken / allowed), "1", taken <= allowed);
    }
    const std::string folder = scratch_folder + "/submissions";
    mkdir(folder.c_str(), 0777);
    double compiling = 0;
    for (int student = 0; student < 100; ++student) {
      const std::string file = fmt::format("{}/{}.c", folder, student);
      std::ofstream(file) << "#include <stdio.h>\n#include <time.h>\n/* " << student << " */\n"
                          << read_file(student % 2 == 0 ? "bench/cases/naive.c" : "bench/cases/fisher_yates.c",
                                       SIZE_MAX);
      compiling += time_of(compile(file), 1, 0).seconds;
    }
    const double grading =
        time_of_answer(shuffleproof("check " + folder + " --function shuffle -n 2..6 --format csv")).seconds;
    row("grading 100 C files at n = 2..6", grading,
        fmt::format("{:.2f} of compiling them in turn", grading / compiling), "1", grading <= compiling);
  }

  void scripts() {
    const std::vector<std::string> names{"rummy_table.py", "CribbagePack.java", "podcast_queue.js"};
    for (const std::string& name : names) within({plain("check -n 52 tests/scripted/cases/" + name)}, 0.5);
    const std::string folder = scratch_folder + "/scripts";
    mkdir(folder.c_str(), 0777);
    for (std::size_t student = 0; student < 1000; ++student) {
      const std::string& name = names[student % names.size()];
      std::ofstream(fmt::format("{}/{}_{}", folder, student, name))
          << read_file("tests/scripted/cases/" + name, SIZE_MAX);
    }
    const double grading = time_of_answer(shuffleproof("check " + folder + " -n 2..6 --format csv"), 1).seconds;
    row("grading 1,000 Python, Java and JavaScript files at n = 2..6", grading, in_words(grading), "10 s",
        grading <= 10);
  }

  struct NaiveFigures {
    std::string most;
    std::string least;
    std::string to_identity;
    std::string to_derangements;
    bool operator==(const NaiveFigures&) const = default;
  };

  // These sizes are too slow for the tests. The figures are OEIS A192053, 2^(n-1), A000085 and A013520.
  void check_naive(int n, const NaiveFigures& known) {
    const Graph graph = open_shuffle(load_source("naive", {}))->graph(n);
    const Counts counts = count_orders(graph, {.every_order = true}, Resources::of_this_machine());
    std::uint64_t to_derangements = 0;
    const Order identity = first_order(n);
    Order order = identity;
    for (std::uint64_t rank = 0; rank < counts.table.size(); ++rank, std::ranges::next_permutation(order)) {
      if (std::ranges::equal(order, identity, std::not_equal_to())) to_derangements += counts.table.limbs_at(rank)[0];
    }
    const NaiveFigures found{counts.likeliest[0].count.get_str(), counts.rarest.count.get_str(),
                             counts.table.at(0).get_str(), std::to_string(to_derangements)};
    if (found != known) throw std::runtime_error(fmt::format("the counts at n = {} are wrong", n));
  }
};

}  // namespace

bool run_targets() { return Targets().run(); }

}  // namespace shuffleproof::bench
