// On generated programs and claims, whatever the kernel accepts agrees with the full count or with plain arithmetic.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <map>

#include "enumerate/engines/positions.hpp"
#include "proofs/subject.hpp"
#include "proofs/verify.hpp"
#include "tests/proofs/generating.hpp"
#include "tests/proofs/oracle.hpp"
#include "tests/proofs/programs.hpp"
#include "tests/support/generated.hpp"

namespace shuffleproof::testing {
namespace {

using namespace kernel;
using Tally = std::map<std::string_view, int>;  // how often each rule was accepted

// Tries every rule with every outcome, and not only the one that the prover would choose.
bool every_rule_agrees(const std::string& program, int n, Tally& tally) {
  const auto shuffle = shuffle_of(program);
  const std::optional<Outcome> truth = counted_outcome(*shuffle, n);
  if (!truth) return true;
  Notes notes;
  Checker checker(subject_of(*shuffle, Effort::full, notes));
  try {
    for (const Rule& rule :
         std::vector<Rule>{Divisibility{2}, Divisibility{3}, Divisibility{5}, Position{{0}, {n - 1}},
                           Position{{0, n - 1}, {1, 0}}, Parity{}, Chain{false}, Chain{true}, Branches{}, Exhaustive{},
                           kernel::Path{}, kernel::Path{{0}}, kernel::Path{{1, 0}}}) {
      for (const Outcome outcome : {Outcome::uniform, Outcome::biased, Outcome::faulty}) {
        if (!std::holds_alternative<Conclusion>(checker.apply({{outcome, {n, n}}, rule}))) continue;
        if (outcome != truth) return false;
        ++tally[rule_names[rule.index()]];
      }
    }
  } catch (const Undecided&) {
    return n > 5;  // a retry loop that moves the cards
  }
  const CheckResult result = checked(program, std::to_string(n));
  return name_of(result.verdict) == name_of(*truth) && verifies(result.certificate);
}

TEST_CASE("every rule on graphs agrees with the count") {
  Tally tally;
  const auto property = [&](const std::string& program, int n) { return every_rule_agrees(program, n, tally); };
  CHECK(holds_for_generated({.programs = 300, .most_cards = 5}, property));
  CHECK(holds_for_generated({.programs = 300, .most_cards = 4, .retries = true, .faults = true}, property));
  for (const char* rule : {"divisibility", "position", "parity", "chain", "branches", "exhaustive", "path"})
    CHECK(tally[rule] > 0);
}

TEST_CASE("the kernel's chances agree with the position table and with the count") {
  CHECK(holds_for_generated({.programs = 150, .most_cards = 4, .retries = true}, [](const std::string& program, int n) {
    Notes notes;
    const auto shuffle = shuffle_of(program);
    Checker checker(subject_of(*shuffle, Effort::full, notes));
    if (n < 2 || counted_outcome(*shuffle, n) != Outcome::biased) return true;
    const auto confirms = [&](const Position& rule) {
      const auto result = checker.apply({{Outcome::biased, {n, n}}, rule});
      return std::holds_alternative<Conclusion>(result) ||
             std::get<Rejection>(result).premise == Premise::chance_unfair;
    };
    const Counts counts = counts_of(program, n);
    mpq_class pair;
    for (std::uint64_t rank = 0; rank < counts.table.size(); ++rank) {
      const Order order = order_at(rank, n);
      if (order.back() == 0 && order.front() == 1) pair += mpq_class(counts.table.at(rank)) / counts.total;
    }
    return confirms({{0, 1}, {n - 1, 0}, pair}) &&
           confirms({{1}, {0}, position_table(checker.graph(n), {}).chance(1, 0)});
  }));
}

TEST_CASE("programs that are nearly fair do not fool the rules on graphs") {
  Picker pick;
  Tally tally;
  const auto part = [&] {
    const std::string step =
        pick({"swap a[i], a[j]", "move a[j] to i", "move a[i] to j", "for t = 1 to j { move a[0] to i }"});
    const std::string extra = pick.mostly(
        {"", "swap a[0], a[i]", "swap a[0], a[n - 1]", "swap a[0], a[first]", "swap a[0], a[random(0, i - 1)]"});
    return fmt::format("for i = {} {{ j = {}; if i == {} {{ first = j }}; {}; {} }}\n",
                       pick({"n - 1 downto 1", "n - 1 downto 1", "1 to n - 1", "n - 1 downto 2"}),
                       pick.mostly({"random(0, i)", "random(0, i - 1)", "random(0, 2 * i + 1) / 2",
                                    "(first + random(0, i)) % (i + 1)", "random(0, i + 1) % (i + 1)"}),
                       pick({"1", "n - 1"}), step, extra);
  };
  for (int count = 0; count < 500; ++count) {
    std::string program = "first = 0\n" + pick.mostly({"", cut, sattolo, part()});
    program += part();
    program += pick({"", cut, sattolo, "swap a[0], a[first]", "if first == 1 { swap a[0], a[1] }", part()});
    CHECK_MESSAGE(every_rule_agrees(program, 3 + count % 3, tally), program);
  }
  CHECK(tally["chain"] > 50);
  CHECK(tally["branches"] > 50);
  CHECK(tally["position"] > 50);
}

std::string linear_loop(Picker& pick) {
  const auto near = [&](const std::string& form) {
    return pick.mostly({form, form + " + 1", form + " - 1", "i", "n - 1 - i", "2"});
  };
  const std::string low = pick.mostly({pick({"0", "1"}), "2"});
  const std::string high = pick.mostly({pick({"n - 1", "n - 2"}), "n", "3", "2 * n - 4"});
  const bool to_start = pick({"y", ""}).empty();
  const std::string from = near(to_start ? "0" : "i");
  const std::string to = near(to_start ? pick({"i", "i", "n - 1"}) : "n - 1");
  const std::string draw =
      pick({fmt::format("random({}, {})", from, to), fmt::format("{1} - random(0, {1} - ({0}))", from, to)});
  const std::string body = fmt::format("p = {}; j = {}; ", near("i"), draw) +
                           pick({"swap a[p], a[j]", "swap a[j], a[p]", "t = a[p]; a[p] = a[j]; a[j] = t",
                                 "move a[p] to j", "move a[j] to p"});
  const std::string loop =
      pick({fmt::format("for i = {} to {} {{ {} }}\n", low, high, body),
            fmt::format("for i = {} downto {} {{ {} }}\n", high, low, body),
            fmt::format("i = {}; while i {} {} {{ {}; i = i + 1 }}\n", low, pick({"<", "<="}), high, body),
            fmt::format("i = {} + 1; while i {} {} {{ i = i - 1; {} }}\n", high, pick({">", ">="}), low, body)});
  return pick.mostly({loop, "for pass = 1 to 2 { " + loop + " }\n"});
}

// Sometimes with a swap beside the key, which makes the sort depend on it.
std::string sort_by_keys(Picker& pick) {
  const std::string key =
      pick({"random(0, 1)", "random(1, n)", "random(n, n * n - 2 * n + 2)", "random(1, 2^1 + 1)", "j", "-i"});
  return fmt::format("for i = {} {{ {}; key[{}] = {} }}\n{}\n", pick({"0 to n - 1", "n - 1 downto 1", "0 to 0"}),
                     pick({"j = i", "j = random(0, i); swap a[i], a[j]"}), pick.mostly({"i", "i + 1", "j"}), key,
                     pick.mostly({"sort a by key", ""}));
}

TEST_CASE("each proof for every n agrees with the count at small n") {
  Picker pick;
  Tally tally;
  for (int count = 0; count < 2000; ++count) {
    const bool has_keys = count % 5 == 0;
    std::string program = has_keys ? "array key\n" + sort_by_keys(pick) : linear_loop(pick);
    program += pick.mostly({"", linear_loop(pick)});
    Notes notes;
    const auto shuffle = shuffle_of(program);
    Checker checker(subject_of(*shuffle, Effort::full, notes));
    const SizeRange sizes{1 + count % 4, count % 3 == 0 ? std::optional<std::int64_t>(4) : std::nullopt};
    for (const Rule& rule :
         std::vector<Rule>{LoopChain{false}, LoopChain{true}, LoopFewPaths{}, LoopCoprime{{true, -1}},
                           LoopCoprime{{true, 0}}, LoopCoprime{{false, 2}}}) {
      const Outcome outcome = std::holds_alternative<LoopChain>(rule) ? Outcome::uniform : Outcome::biased;
      if (!std::holds_alternative<Conclusion>(checker.apply({{outcome, sizes}, rule}))) continue;
      ++tally[rule_names[rule.index()]];
      for (auto n = static_cast<int>(sizes.first); n <= sizes.last.value_or(has_keys ? 4 : 6); ++n) {
        CHECK_MESSAGE(counted_outcome(*shuffle, n) == outcome, program, " at n = ", n);
        tally["keys"] += has_keys ? 1 : 0;
      }
    }
  }
  for (const char* rule : {"loop-chain", "loop-coprime", "loop-few-paths", "keys"}) CHECK(tally[rule] > 10);
}

}  // namespace
}  // namespace shuffleproof::testing
