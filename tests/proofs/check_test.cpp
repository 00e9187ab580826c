// The verdicts of `check`, and what it says with them.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/limits.hpp"
#include "tests/proofs/programs.hpp"
#include "tests/support/process.hpp"

namespace shuffleproof::testing {
namespace {

TEST_CASE("the catalogue is decided without -n, and for real decks") {
  const std::vector<std::pair<std::string, std::string>> expected{{"naive", "biased 3.."},
                                                                  {"fisher-yates", "uniform 1.."},
                                                                  {"fisher-yates-forward", "uniform 1.."},
                                                                  {"random-shuffle", "uniform 1.."},
                                                                  {"redraw", "uniform 2..6,52"},
                                                                  {"rejection", "uniform 2..6,52"},
                                                                  {"rejection-off-by-one", "biased 2..6,52"},
                                                                  {"sattolo", "biased 2.."},
                                                                  {"short-range", "biased 2.."},
                                                                  {"offset-draw", "faulty 2..6,52"},
                                                                  {"random-pairs", "biased 3.."},
                                                                  {"top-to-random", "biased 3.."},
                                                                  {"cut", "biased 3..6,52"},
                                                                  {"riffle", "biased 2..6,52"},
                                                                  {"coin-sort", "biased 3..6,52"},
                                                                  {"coin-timsort", "biased 3..6,52"},
                                                                  {"partial", "uniform 2..6,52"},
                                                                  {"reservoir", "uniform 2..6,52"},
                                                                  {"reservoir-off-by-one", "biased 3..6,52"},
                                                                  {"selection", "uniform 2..6,52"},
                                                                  {"floyd", "uniform 2..6,52"}};
  // A derangement has a state for each order, or each set of names, so a real deck is out of reach.
  CHECK(verdict_of("secret-santa", "2..5") == "uniform 2..5");
  CHECK(verdict_of("secret-santa-hat", "2..5") == "biased 3..5");
  REQUIRE(expected.size() + 2 == catalogue().size());
  for (const auto& entry : expected) {
    CAPTURE(entry.first);
    CHECK(verdict_of(entry.first) == entry.second);
    const std::string verdict = entry.second.substr(0, entry.second.find(' ') + 1);
    for (const char* n : {"52", "54"}) CHECK(verdict_of(entry.first, n) == verdict + n);
  }
}

TEST_CASE("repeats and guarded swaps are proved for every n, but only where that is sound") {
  const std::string pair = "{ i = random(0, n - 1); j = random(0, n - 1); if i != j { swap a[i], a[j] } }";
  CHECK(verdict_of("for p = 1 to n * n " + pair) == "biased 3..");
  CHECK(verdict_of("for p = 1 to n { for q = 1 to n / 2 " + pair + " }", "52") == "biased 52");
  const std::string turn = "for i = n - 1 downto 1 { j = random(0, i); ";
  CHECK(verdict_of(turn + "if j != i { t = a[i]; a[i] = a[j]; a[j] = t } }") == "uniform 1..");
  CHECK(verdict_of(turn + "if j != 0 { swap a[i], a[j] } }") == "biased 2..6,52");
  CHECK(verdict_of(turn + "if j != i { swap a[i], a[j] } else { swap a[0], a[i] } }") == "biased 2..6,52");
  CHECK(verdict_of(turn + "k = j; if j != i { swap a[i], a[j]; k = i }; swap a[k], a[0] }", "3") == "biased 3");
  // From n = 20 the fair shuffle runs no times.
  CHECK(verdict_of("for p = n to 19 { " + fisher_yates + " }") == "biased 52");
  CHECK(verdict_of("for p = n * n to 399 { " + fisher_yates + " }", "20") == "biased 20");
  CHECK(verdict_of("for p = 1 to n * n / 0 " + pair, "3") == "faulty 3");
}

TEST_CASE("sorting by random keys is decided for every n") {
  const auto sorted_by = [](const std::string& key) {
    return "array key; for i = 0 to n - 1 { key[i] = " + key + " }; sort a by key\n";
  };
  CHECK(verdict_of(sorted_by("random(1, n)")) == "biased 2..");
  CHECK(verdict_of(sorted_by("random(0, 2^31 - 1)"), "52") == "biased 52");
  CHECK(contains(checked(sorted_by("random(1, n^3)"), "3..").reason, "in (n^3)^n equally likely ways"));
  CHECK(verdict_of(sorted_by("random(1, n)") + fisher_yates) == "uniform 1..");
  CHECK(verdict_of(sorted_by("random(n * n, 30)"), "6") == "faulty 6");
  // The keys undo Fisher-Yates at n = 2.
  CHECK(verdict_of(
            "array key; for i = n - 1 downto 1 { j = random(0, i); swap a[i], a[j]; key[i] = j - 1 }; sort a by key",
            "2") == "biased 2");
}

TEST_CASE("a rule that meets a limit leaves the others their turn") {
  const auto one_parity = shuffle_of(R"(
    for i = n - 1 downto 1 { j = random(0, i); swap a[i], a[j]; if i == j { swap a[0], a[1] } }
    if random(0, 1) { move a[0] to 2 })");
  const CheckResult result = check_shuffle(*one_parity, SizeRange{20, 20}, {.memory_bytes = 1});  // no table fits
  CHECK(result.verdict == Verdict::biased);
  CHECK(contains(result.reason, "an even number of swaps"));
}

TEST_CASE("a number past the limit is reported with its place") {
  CHECK(contains(checked("x = 2^2^2^2^2^2", "3").reason, ":1:8: this number"));
}

TEST_CASE("a range past the largest deck is not gone through") {
  CHECK(verdict_of("cut", "1..1000000000") == "biased 3..8");
  CHECK(verdict_of("redraw", "1..1000000000") == "undecided 9..1000000000");
}

TEST_CASE("a fault that needs many cards is found behind a bias") {
  CHECK(verdict_of(naive + "for i = 0 to n - 20 { swap a[0], a[i + 20] }") == "faulty 52");
}

TEST_CASE("a slight bias is not rounded away, and a program for 52 cards gets a hint") {
  CHECK(
      contains(shell("shuffleproof check random-pairs --set k=100 -n 3 --format json").out, "has chance 1/6 + about "));
  CHECK(contains(checked("for i = 0 to 51 { swap a[i], a[random(i, n - 1)] }").paragraph(),
                 "give -n 52: there it is uniform"));
}

TEST_CASE("a program that never uses n is checked on the cards that it reaches") {
  const auto up_to = [](int last, const char* least) {
    return fmt::format("for i = 0 to {0} {{ swap a[i], a[random({1}, {0})] }}", last, least);
  };
  CHECK(verdict_of(up_to(51, "i")) == "uniform 52");
  CHECK(verdict_of(up_to(51, "i"), "51") == "faulty 51");
  for (const int last : {2, 9, 51, 63, 64}) CHECK(verdict_of(up_to(last, "0")) == fmt::format("biased {}", last + 1));
  CHECK(contains(checked(up_to(39, "0")).remedy, "It is then uniform at n = 40."));
  CHECK(checked("for i = 1 to 52 { swap a[i], a[random(i, 52)] }").remedy ==
        "Add the line `origin 1` at the top. It is then uniform at n = 52.");
  CHECK(verdict_of("for i = 1 to 51 { swap a[i], a[random(i, 51)] }") == "biased 52");
  // These may be off by one on a deck of 52.
  CHECK(verdict_of(up_to(50, "i")) == "undecided 51");
  CHECK(verdict_of(up_to(52, "i")) == "undecided 53");
  CHECK(checked(up_to(9, "i")).scope.empty());
  CHECK(verdict_of("for i = 0 to 51 { swap a[i], a[random(-1, 51)] }") == "faulty 2..6,52");
}

TEST_CASE("users' variants are decided at n = 52") {
  const std::string riffle(find_in_catalogue("riffle")->text);
  const std::string copy_back = "for i = 0 to n - 1 { a[i] = b[i] }";
  for (const std::string& program :
       {cut + fisher_yates, fisher_yates + cut, riffle + fisher_yates,
        remembering + "if first % 2 == 0 { swap a[0], a[1] }",
        "array b; for i = 0 to n - 1 { j = random(0, i); b[i] = b[j]; b[j] = a[i] }\n" + copy_back,
        "array b; for i = 0 to n - 1 { j = random(0, n - 1 - i); b[i] = a[j]; for k = j to n - 2 - i { a[k] = a[k + 1] "
        "} }\n" +
            copy_back,
        std::string("for i = n - 1 downto 1 { for t = 1 to random(0, i) { move a[0] to i } }"),
        std::string(
            "for i = 1 to n - 1 { j = i; while j > 0 and random(0, j) != 0 { swap a[j], a[j - 1]; j = j - 1 } }"),
        std::string("for i = n - 1 downto 1 { repeat { j = 8 * random(0, 7) + random(0, 7) } until j <= i; swap a[i], "
                    "a[j] }")}) {
    CHECK_MESSAGE(verdict_of(program, "52") == "uniform 52", program);
  }
  for (const std::string& program :
       {sattolo + sattolo, sattolo + cut, naive + cut, remembering + "swap a[0], a[first]"}) {
    CHECK_MESSAGE(verdict_of(program, "52..53") == "biased 52..53", program);
  }
  CHECK(verdict_of(with_flags, "12") == "uniform 12");
  CHECK(verdict_of("array b; for i = 0 to n - 1 { repeat { j = random(0, n - 1) } until b[j] == 0; b[j] = a[i] }\n" +
                       copy_back,
                   "12") == "uniform 12");
}

TEST_CASE("the natural spellings are proved for every n") {
  for (const char* program : {"origin 1; for i = n downto 2 { swap a[random(1, i)], a[i] }",
                              "for i = 0 to n - 1 { j = i + random(0, n - i - 1); t = a[j]; a[j] = a[i]; a[i] = t }",
                              "for i = n - 2 downto 0 { swap a[i], a[random(i, n - 1)] }",
                              "for i = 0 to n - 2 { last = n - 1 - i; swap a[last], a[last - random(0, last)] }",
                              "origin 1; for i = 2 to n { move a[i] to random(1, i) }",
                              "param top = n - 1; for i = top downto 0 { move a[random(0, i)] to i }",
                              "m = n; while m > 0 { j = random(0, m - 1); m = m - 1; swap a[m], a[j] }"}) {
    CHECK_MESSAGE(verdict_of(program) == "uniform 1..", program);
    CHECK_MESSAGE(counts_of(program, 5).uniform(), program);
  }
  CHECK(verdict_of(naive + fisher_yates) == "uniform 1..");
  CHECK(verdict_of("for pass = 1 to 3 { " + naive + " }") == "biased 3..");
  CHECK(contains(checked("for pass = 1 to 3 { " + naive + " }").reason, "n^(3n)"));
  CHECK(verdict_of("fisher-yates", "1000000000") == "uniform 1000000000");
}

TEST_CASE("it says how much was shown") {
  const std::string only_at_1 = fisher_yates + "for i = 1 to 1 { swap a[0], a[1] }";
  CHECK(verdict_of(only_at_1) == "uniform 2..");
  CHECK(contains(checked(only_at_1).scope, "only n = 1 is faulty"));
  CHECK(verdict_of(only_at_1, "1..") == "faulty 1");

  const std::string faults_from_20 = fisher_yates + "for i = 1 to 1 { j = random(n, 19) }";
  CHECK(verdict_of(faults_from_20) == "faulty 52");
  CHECK(verdict_of(faults_from_20, "1..") == "faulty 52");
  CHECK(verdict_of(faults_from_20, "1..22") == "faulty 20..22");

  const std::string faults_from_99 = fisher_yates + "for i = 1 to 1 { j = random(n, 98) }";
  CHECK(verdict_of(faults_from_99) == "uniform 2..6,52");
  CHECK(contains(checked(faults_from_99).scope, "not proved for every n"));
  CHECK(verdict_of(faults_from_99, "1..") == "undecided 9..");

  const std::string biased_from_20 = "for i = n - 1 downto 1 { swap a[i], a[random(0, i) % 19] }";
  CHECK(verdict_of(biased_from_20) == "biased 52");
  CHECK(checked(biased_from_20).smallest_failing_size == 20);
  CHECK(verdict_of("if n == 3 { " + fisher_yates + " }") == "biased 2,4..6,52");
  CHECK(verdict_of("fisher-yates", "", {.rand_max = 32767}) == "biased 3..6,52");
}

TEST_CASE("what is out of reach is undecided, with a size that works") {
  const CheckResult result = checked("repeat { " + fisher_yates + " } until random(0, 1) == 0", "10");
  CHECK(result.verdict == Verdict::undecided);
  CHECK(contains(result.reason, "-n 7 works"));
  CHECK_FALSE(result.certificate);
  CHECK(verdict_of("cut", "1000000000") == "undecided 1000000000");
}

TEST_CASE("a bias comes with a witness, its size, and the mistake") {
  const CheckResult result = checked(naive, "54");
  CHECK(result.smallest_failing_size == 3);
  CHECK(contains(result.witness, "1 3 2 has chance 5/27 and 1 2 3 has 4/27"));
  CHECK(contains(result.bias, "At n = 54 card 2 ends in position 0"));
  CHECK(contains(result.bias, "1.35 times"));
  CHECK(result.look_alike == "naive");
  CHECK(contains(result.remedy, "random(i, n - 1)"));
  CHECK(checked(cut, "52").look_alike == "cut");
  CHECK(checked(naive + naive).look_alike.empty());
  CHECK(contains(checked(fisher_yates, "54", {.rand_max = 32767}).mistake, "rand() % m"));
}

TEST_CASE("the reason for a bias has the figures that a count finds") {
  CHECK(checked("cut", "4").brief_reason == "no more than 4 of the 24 orders can come up");
  CHECK(counts_of(cut, 4).reached == 4);
  CHECK(contains(checked("coin-sort", "3").brief_reason, "amount to 8 equally likely cases"));
  CHECK(counts_of("coin-sort", 3).total == 8);
  CHECK(checked("if n == 3 { swap a[0], a[1] }", "3").brief_reason == "it always deals the same order");
}

TEST_CASE("uniform comes with what it assumes") {
  CHECK(contains(checked("fisher-yates", "54").assumes.back(), "238 bits"));
  CHECK(contains(checked("fisher-yates", "52").assumes.back(), "226 bits"));
  CHECK(contains(checked("fisher-yates", "13").assumes.back(), "33 bits"));
  CHECK(contains(checked("fisher-yates").assumes.front(), "fair"));
}

// Fisher-Yates as a front end for C would give it: with notes, perhaps a size of its own, and no syntax tree.
class WithNotes : public Shuffle {
 public:
  explicit WithNotes(std::optional<int> size) : Shuffle(UINT64_MAX), size_(size) {}
  const Source& source() const override { return source_; }
  std::optional<int> own_size() override { return size_; }
  std::unique_ptr<Machine> machine(int cards) override { return std::make_unique<Noted>(inner_->machine(cards)); }

 private:
  struct Noted : Machine {
    explicit Noted(std::unique_ptr<Machine> machine) : inner(std::move(machine)) {}
    void start(Outcomes& outcomes) override { inner->start(outcomes); }
    void resume(std::string_view state, Outcomes& outcomes) override { inner->resume(state, outcomes); }
    Notes notes() const override {
      return {.scope = "deal()",
              .subject = "deal(), deck",
              .call = "deal(deck, n)",
              .assumptions = {.allowance = Allowance{mpq_class(1'000'001, 1'000'000), 4}, .seed_bits = 32},
              .warnings = {"It prints."}};
    }
    std::unique_ptr<Machine> inner;
  };

  std::optional<int> size_;
  Source source_{"deal.c", Language::c};
  std::unique_ptr<Shuffle> inner_ = shuffle_of(fisher_yates);
};

TEST_CASE("a front end's notes reach the result, and a short seed the verdict's own line") {
  WithNotes any_size(std::nullopt);
  CHECK(check_shuffle(any_size, std::nullopt, {}).sizes == "2..6,52");
  CHECK(check_shuffle(any_size, SizeRange{12, 12}, {}).headline == "at n = 12, in deal()");

  WithNotes thirteen(13);
  const CheckResult result = check_shuffle(thirteen, std::nullopt, {});
  CHECK(result.verdict == Verdict::uniform);
  CHECK(result.sizes == "13");
  CHECK(contains(result.headline, "32-bit seed reaches at most 4,294,967,296 of 6,227,020,800 orders"));
  CHECK(result.subject == "deal(), deck");
  CHECK(result.warnings == std::vector<std::string>{"It prints."});
  CHECK(result.remarks()[1].label + ": " + result.remarks()[1].text == "Call: deal(deck, n)");
  CHECK(result.assumptions.allowance.value().ratio == mpq_class(1'000'001, 1'000'000));
  CHECK(contains(to_json(std::vector{result.certificate.value()}), R"("allowance": "1000001/1000000")"));
}

std::string labels_of(const CheckResult& result, Detail detail) {
  std::string labels;
  for (const Remark& remark : result.remarks(detail)) labels += (labels.empty() ? "" : " ") + remark.label;
  return labels;
}

TEST_CASE("a brief answer says each thing once, and keeps what limits the verdict") {
  CHECK(labels_of(checked(naive), Detail::brief) == "Mistake Example Remedy");
  CHECK(labels_of(checked(naive, "52"), Detail::brief) == "Mistake Bias Example Remedy");
  CHECK(labels_of(checked(naive), Detail::full) == "Why Mistake Bias Example Remedy Sizes Assumes");
  CHECK(labels_of(checked("offset-draw"), Detail::brief) == "Fault When Mistake Remedy");
  CHECK(contains(checked(fisher_yates + "for i = 1 to 1 { swap a[0], a[1] }").paragraph(), "only n = 1 is faulty"));
  CHECK(contains(checked("fisher-yates").paragraph(), "226 bits"));

  WithNotes short_seed(52);
  const CheckResult result = check_shuffle(short_seed, std::nullopt, {});
  CHECK(labels_of(result, Detail::brief) == "Call Why Assumes Assumes Warning");
  for (const Remark& remark : result.remarks(Detail::brief)) CHECK_FALSE(contains(remark.text, "seed"));
  CHECK(contains(result.paragraph(), "32-bit seed"));
  CHECK(contains(result.paragraph(), "line 4"));
}

TEST_CASE("--verbose adds the argument to the text and to a table") {
  for (const std::string format : {"text", "csv"}) {
    const std::string command = "shuffleproof check fisher-yates --format " + format;
    CHECK_FALSE(contains(shell(command).out, "1/n!"));
    CHECK(contains(shell(command + " --verbose").out, "1/n!"));
  }
}

TEST_CASE("the first line says when a real deck is out of reach") {
  const std::string overflows = fisher_yates + "if n > 10 { x = 2^2^2^2^2^2 }";
  CHECK(checked(overflows).verdict == Verdict::uniform);
  CHECK(checked(overflows).headline == "at n = 2..6; n = 52 is out of reach");
  CHECK(contains(checked(overflows).scope, "65,536 bits"));
  CHECK(checked(overflows, "2..6").headline == "at n = 2..6");
}

TEST_CASE("one wide draw is fair for a few cards, and not for a real deck") {
  const std::string one_draw =
      "r = random(0, 40319); for i = 1 to n - 1 { swap a[i], a[r % (i + 1)]; r = r / (i + 1) }";
  CHECK(verdict_of(one_draw) == "biased 52");
  CHECK(checked(one_draw).smallest_failing_size == 9);
}

TEST_CASE("a fault comes with the chance that a run fails in any way") {
  const auto any_fault = [](const std::string& program, const char* n) {
    return checked(program, n).fault.value().any_fault;
  };
  const std::string one_too_far = "for i = 0 to n { swap a[random(0, n - 1)], a[i] }";
  CHECK(any_fault(one_too_far, "52") == 1);
  CHECK(contains(checked(one_too_far, "52").reason, "every run fails"));
  CHECK(any_fault("for i = 0 to n - 1 { swap a[i], a[random(0, n)] }", "3") == mpq_class(37, 64));
  // It retries on 0, ends on 1, divides by zero on 2, and never ends on 3.
  CHECK(any_fault("repeat { x = random(0, 3) } until x > 0; y = 1 / (x - 2); while x == 3 { y = random(0, 1) }", "2") ==
        mpq_class(2, 3));
}

TEST_CASE("the size of a bias is given at the size that was asked for") {
  const CheckResult result = checked("riffle", "52");
  CHECK(result.bias.starts_with("At n = 52 "));
  CHECK_FALSE(contains(result.bias, "n = 2 "));
  CHECK(contains(shell("shuffleproof check riffle -n 52 --format csv").out, "Bias: At n = 52 "));
}

TEST_CASE("a range of sizes reports its progress") {
  std::vector<double> shares;
  check_shuffle(*shuffle_of("redraw"), SizeRange{1, 4}, {.progress = [&](double share) { shares.push_back(share); }});
  CHECK(shares == std::vector{0.25, 0.5, 0.75});
}

TEST_CASE("a loop that cannot end stops the exploring, however late it is found") {
  const Graph graph =
      shuffle_of(
          "i = 0; while i >= 0 { i = i + 1; if random(0, 1) == 0 and i == 50000 { while 1 { x = random(0, 1) } } }")
          ->graph(2);
  CHECK(find_fault(graph).value().fault.kind == FaultKind::endless);
  CHECK(graph.nodes.size() < limits::graph_nodes / 2);
}

TEST_CASE("a name decides nothing") {
  const auto mislabelled = open_shuffle({"fisher-yates", Language::program, naive});
  CHECK(check_shuffle(*mislabelled, std::nullopt, {}).verdict == Verdict::biased);
}

}  // namespace
}  // namespace shuffleproof::testing
