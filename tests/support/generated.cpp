#include "tests/support/generated.hpp"

#include <fmt/core.h>
#include <rapidcheck.h>

#include <cstdio>
#include <initializer_list>
#include <vector>

namespace shuffleproof::testing {
namespace {

using Choices = std::vector<unsigned>;

// Turns a list of numbers into one statement. Smaller numbers give plainer code, so shrinking simplifies.
class StatementWriter {
 public:
  StatementWriter(const Choices& choices, const ProgramMix& mix) : choices_(choices), mix_(mix) {}

  std::string statement() {
    if (mix_.faults && below(4) == 3) return slip();
    if (mix_.retries && below(3) == 2) return retry();
    if (mix_.values && below(2) == 1) return on_values();
    switch (below(13)) {
      case 0:
        return fill("swap a[@], a[@]");
      case 1:
        return fill("move a[@] to @");
      case 2:
        return fill("x = @");
      case 3:
        return fill("t = a[x]; y = @; a[x] = a[y]; a[y] = t");
      case 4:
        return fill(
            pick({"if random(0, 2) == 0 { swap a[0], a[@] } else { y = @ }",
                  "if x < y or random(0, 1) { move a[@] to 0 }", "if not (x == 0 and random(0, 1)) { x = @ }"}));
      case 5:
        return pick({"for i = n - 1 downto 1 { swap a[i], a[random(0, i)] }",
                     "for i = 0 to n - 2 { swap a[i], a[random(i, n - 1)] }",
                     "for i = 1 to n - 1 { move a[i] to random(0, i) }",
                     "for i = n - 1 downto 1 { swap a[i], a[random(0, i - 1)] }",
                     "for i = 0 to n - 1 { swap a[i], a[random(0, n - 1)] }"});
      case 6:
        return fill("y = @; for i = 0 to n - 1 { b[(i + y) % n] = a[i] }; for i = 0 to n - 1 { a[i] = b[i] }");
      case 7:
        return "for i = 0 to n - 1 { j = random(0, i); b[i] = b[j]; b[j] = a[i] }; for i = 0 to n - 1 { a[i] = b[i] }";
      case 8:
        return fill("key[@] = random(0, 2) - 1; sort a by key");
      case 9:
        return fill("tries = tries + @; key[@] = key[0] + 1");
      case 10:
        return fill("b[0] = a[x]; y = @; a[x] = a[y]; a[y] = b[0]");
      case 11:
        return "for i = n - 1 downto 0 { j = random(0, i); b[i] = a[j]; a[j] = a[i] }; for i = 0 to n - 1 { a[i] = "
               "b[i] }";
      default:
        return fill("if b[@] == 0 { swap x, y } else { swap a[x], a[@] }");
    }
  }

 private:
  std::string retry() {
    return fill(pick({"repeat { y = random(0, n - 1); tries = tries + 1 } until y >= x; swap a[x], a[y]",
                      "repeat { x = random(0, n - 1); y = random(0, n - 1) } until x + y >= n - 1",
                      "y = random(0, n); while y == n { y = random(0, n) }; move a[y] to @",
                      "repeat { swap a[0], a[n - 1] } until random(0, 2) == 0",
                      "repeat { x = (x + random(0, 1)) % n } until x == 0; swap a[0], a[@]"}));
  }

  std::string on_values() {
    return fill(pick(
        {"if a[@] == 1 { swap a[0], a[@] }", "if a[@] <= @ { move a[0] to @ }", "if 2 != a[x] and a[y] { x = @ }",
         "if a[@] < a[@] { swap a[x], a[y] }", "if a[@] == a[@] { swap a[0], a[n - 1] }", "x = a[@] - 1",
         "swap a[0], a[random(0, a[@] - 1)]", "y = random(1, a[x]) mod n", "tries = tries + a[@] * a[0]",
         "for i = 0 to n - 1 { if a[i] == i + 1 { swap a[i], a[@] } }", "for i = 0 to n - 1 { a[i] = n + 1 - a[i] }",
         "if x != y { a[x] = a[x] + a[y]; a[y] = a[x] - a[y]; a[x] = a[x] - a[y] }",
         "for i = 0 to n - 1 { key[i] = a[i] }; swap a[0], a[@]; sort a by key"}));
  }

  std::string slip() {
    return fill(
        pick({"swap a[@], a[@ + 1]", "a[@] = a[@]", "x = 1 / @ % n", "y = random(@, @)", "if @ == 1 { z = 0 }; x = z",
              "a[@] = b[@]", "while @ * 0 + x == 1 { tries = tries + 1 }", "sort a by key; tries = tries / key[@]"}));
  }

  // Each @ becomes an expression whose value is a position.
  std::string fill(std::string_view pattern) {
    std::string text;
    for (const char letter : pattern) text += letter == '@' ? position() : std::string(1, letter);
    return text;
  }

  std::string position() {
    return pick({"0", "(n - 1)", "x", "y", "random(0, n - 1)", "random(0, x)", "(random(0, 6) % n)",
                 "((x + random(0, 1)) % n)", "(random(0, 7) * n / 8)", "((random(-4, 3) % n + n) % n)",
                 "((9 - random(0, 8) * 3) / -2 % n * 0 + y)", "((random(0, 4) > 2) * (n - 1))",
                 "((random(0, 2) + 2 ^ 70) % n)", "(random(-3, 3) / 2 + 1) ^ 2 % n"});
  }

  unsigned below(std::size_t bound) { return choices_[next_++ % choices_.size()] % bound; }
  std::string pick(std::initializer_list<const char*> options) { return options.begin()[below(options.size())]; }

  const Choices& choices_;
  const ProgramMix& mix_;
  std::size_t next_ = 0;
};

}  // namespace

bool holds_for_generated(const ProgramMix& mix, const std::function<bool(const std::string&, int)>& property) {
  const auto choices = rc::gen::container<Choices>(8, rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0U, 5040U)));
  rc::detail::TestParams parameters = rc::detail::configuration().testParams;
  parameters.maxSuccess = mix.programs;
  const rc::detail::TestResult result = rc::detail::checkTestable(
      [&] {
        const int cards = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(1, mix.most_cards + 1));
        std::string program = "array b; array key; x = 0; y = n - 1; tries = 0\n";
        for (int left = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(1, 4)); left > 0; --left) {
          program += StatementWriter(*choices, mix).statement() + "\n";
        }
        RC_LOG() << "n = " << cards << "\n" << program;
        return property(program, cards);
      },
      rc::detail::TestMetadata{}, parameters);
  if (result.is<rc::detail::SuccessResult>()) return true;
  fmt::print(stderr, "seed {}: {}\n", parameters.seed, rc::toString(result));
  return false;
}

}  // namespace shuffleproof::testing
