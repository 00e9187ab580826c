// The arguments by Legendre's formula.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "proofs/claims/argument.hpp"
#include "proofs/claims/formula.hpp"
#include "proofs/kernel/arithmetic/exponent_bound.hpp"
#include "proofs/kernel/arithmetic/rules.hpp"

namespace shuffleproof {
namespace {

using kernel::FactorialRatio;
using kernel::Factorials;
using kernel::Line;

constexpr const char* legendre =
    "By Legendre's formula, a prime $p$ has the exponent $floor(m/p) + floor(m/p^2) + ...$ in $m!$.";

std::string factorial_formula(const Line& line) { return bracketed(formula(line)) + "!"; }

std::string floor_formula(const Line& line, const std::string& q) {
  const std::string top = formula(line);
  return fmt::format("floor({}/{})", line.offset == 0 ? top : bracketed(top), q);
}

// Adds a multiple for each factorial, with those of the numerator first.
void add_terms(std::vector<Multiple>& sum, const Factorials& factorials, const auto& text_of) {
  for (const int sign : {1, -1}) {
    for (auto term = factorials.rbegin(); term != factorials.rend(); ++term) {
      if (sgn(term->second) == sign) sum.push_back({term->second, text_of(term->first)});
    }
  }
}

std::vector<Multiple> terms_of(const Line& line) { return {{line.slope, "n"}, {line.offset, ""}}; }

std::string ratio_formula(const FactorialRatio& ratio) {
  std::vector<std::string> above;
  std::vector<std::string> below;
  const auto add = [&](const std::string& base, const std::string& power_base, const Line& exponent) {
    const int sign = sgn(exponent.slope != 0 ? exponent.slope : exponent.offset);
    if (sign == 0) return;
    const std::string power = formula(Line{sign * exponent.slope, sign * exponent.offset});
    (sign > 0 ? above : below).push_back(power == "1" ? base : power_base + "^" + bracketed(power));
  };
  for (const auto& [prime, exponent] : ratio.primes) add(std::to_string(prime), std::to_string(prime), exponent);
  for (auto term = ratio.factorials.rbegin(); term != ratio.factorials.rend(); ++term) {
    const std::string base = factorial_formula(term->first);
    add(base, bracketed(base), {0, term->second});
  }
  std::string top = above.empty() ? "1" : fmt::format("{}", fmt::join(above, " * "));
  if (below.empty()) return top;
  return below.size() == 1 ? top + " / " + below[0] : fmt::format("{} / ({})", top, fmt::join(below, " * "));
}

// Whether the denominator's factorials are of numbers that add up to no more than the numerator's only one.
bool is_multinomial(const Factorials& factorials) {
  Line spare;
  mpz_class above;
  for (const auto& [line, exponent] : factorials) {
    spare = {spare.slope + exponent * line.slope, spare.offset + exponent * line.offset};
    if (exponent > 0) above += exponent;
  }
  return above == 1 && spare.is_never_negative(kernel::least_size(factorials));
}

// Lists the places n = share * q + offset at which the floor sum changes, in the order that they have for large q.
// False if that would not make the sign of the sum plain.
bool show_jumps(const Factorials& factorials, Argument& argument) {
  constexpr int most_jumps = 70;
  const mpz_class start = kernel::least_size(factorials);
  std::map<std::pair<mpq_class, mpq_class>, mpz_class> jumps{{{0, start}, 0}};
  mpz_class least_q = 2;
  int count = 0;
  for (const auto& [line, exponent] : factorials) {
    least_q = std::max(least_q, mpz_class(line.at(start) + 1));
    for (mpz_class j = 1; j <= line.slope; ++j) {
      if (++count > most_jumps) return false;
      // The last jump is at q plus a constant, which can be rounded up, as n is whole.
      const mpq_class offset = j == line.slope ? mpq_class(-kernel::floor_of(line.offset, line.slope))
                                               : mpq_class(mpq_class(-line.offset) / line.slope);
      jumps[{mpq_class(j) / line.slope, offset}] += exponent;
    }
  }
  ProofTable table{{"from n =", "the sum is"}};
  mpz_class total;
  std::pair<mpq_class, mpq_class> before{0, start};
  for (const auto& [place, change] : jumps) {
    const auto& [share, offset] = place;
    if (change == 0 && share != 0) continue;
    if ((total += change) < 0) return false;
    if (share != before.first) {
      const mpq_class q = (before.second - offset) / (share - before.first);
      least_q = std::max(least_q, mpz_class(-kernel::floor_of(-q.get_num(), q.get_den())));
    }
    before = place;
    const mpz_class below = lcm(share.get_den(), offset.get_den());
    const std::string top =
        formula({{mpq_class(share * below).get_num(), "q"}, {mpq_class(offset * below).get_num(), ""}});
    const std::string where = below == 1 ? top : (offset == 0 ? top : bracketed(top)) + "/" + below.get_str();
    table.rows.push_back({"$" + where + "$", total.get_str()});
  }
  const mpz_class gain = kernel::gain_of(factorials);
  argument.passages.emplace_back(fmt::format(
      "Adding $q$ to $n$ {}, so it is enough to follow $n$ for $q$ steps. The sum changes only where a floor jumps:",
      gain == 0 ? "does not change the sum" : fmt::format("adds {} to the sum", gain.get_str())));
  argument.passages.emplace_back(std::move(table));
  if (least_q > 2) {
    argument.passages.emplace_back(fmt::format(
        "The jumps come in this order for $q >= {}$. Each smaller $q$ is checked directly.", least_q.get_str()));
  }
  return true;
}

void show_floors(const Factorials& factorials, const kernel::Shortfalls& shortfalls, Argument& argument) {
  if (std::ranges::all_of(factorials, [](const auto& factorial) { return factorial.second > 0; })) return;
  std::vector<Multiple> sum;
  add_terms(sum, factorials, [](const Line& line) { return floor_formula(line, "q"); });
  std::vector<std::string> exceptions;
  for (const auto& [prime, power] : shortfalls) {
    exceptions.push_back(power == prime ? fmt::format("$q = {}$", prime)
                                        : fmt::format("the powers of {} up to {}", prime, power.get_str()));
  }
  const std::string statement =
      fmt::format("So each power $q$ of $p$ adds a sum of floors to the exponent of $p$ in the ratio, and ${} >= 0${}",
                  formula(sum), exceptions.empty() ? "" : ", except perhaps for " + listed(exceptions));
  if (is_multinomial(factorials)) {
    argument.passages.emplace_back(statement + ", because $floor(x + y) >= floor(x) + floor(y)$.");
    return;
  }
  argument.passages.emplace_back(statement + ".");
  if (show_jumps(factorials, argument)) return;
  argument.passages.emplace_back(
      "Adding $q$ to $n$ does not lessen the sum, so for each $q$ it is enough to try $q$ values of $n$. For large $q$ "
      "the values of the sum repeat as $q$ grows. That leaves finitely many cases, and all of them were checked.");
}

void show_estimate(const Factorials& factorials, const kernel::ExponentBound& bound, std::uint32_t prime, int least,
                   Argument& argument) {
  const auto exponent_formula = [](const Line& line, const Factorials& rest) {
    std::vector<Multiple> sum = terms_of(line);
    add_terms(sum, rest, [](const Line& inner) { return "v(" + factorial_formula(inner) + ")"; });
    return formula(sum);
  };
  const kernel::ExponentBound::Estimate estimate = bound.estimate();
  const std::string before = exponent_formula(bound.outside(), factorials);
  const std::string after = exponent_formula(estimate.exact, estimate.rest);
  std::string text = fmt::format(
      "Write $v(m)$ for the exponent of {0} in $m$. In the ratio, {0} has the exponent ${1}$.", prime, before);
  if (after != before) {
    text += fmt::format(" Legendre's formula gives $v(m!) = x + v(x!)$ for $x = floor(m/{})$, so this is ${}$.", prime,
                        after);
  }
  if (std::ranges::any_of(estimate.rest, [](const auto& factorial) { return factorial.second < 0; })) {
    text += fmt::format(" Without its floors, Legendre's sum for $v(m!)$ is a geometric series, and ${}$ for $m >= 1$.",
                        prime == 2 ? "v(m!) <= m - 1" : fmt::format("v(m!) <= (m-1)/{}", prime - 1));
  }
  if (!estimate.rest.empty()) text += fmt::format(" So the exponent is at least ${}$.", formula(estimate.lower));
  if (kernel::common_denominator(estimate.lower) != 1) {
    text += fmt::format(" That is above ${}$, and an exponent is whole, so it is at least {}.", least - 1, least);
  } else if (estimate.lower != kernel::constant_form(least)) {
    text += fmt::format(" That is at least {}.", least);
  }
  argument.passages.emplace_back(text);
}

void show_first_terms(const Factorials& factorials, const kernel::ExponentBound& bound, std::uint32_t prime, int least,
                      const mpz_class& first, Argument& argument) {
  const mpz_class last_power = bound.last_power_needed().value_or(1);
  std::vector<Multiple> sum = terms_of(bound.outside());
  for (mpz_class q = prime; q <= last_power; q *= prime) {
    add_terms(sum, factorials, [&](const Line& line) { return floor_formula(line, q.get_str()); });
  }
  argument.passages.emplace_back(fmt::format(
      "For the prime {0}, leave out the powers above {1}, which never take anything away. The exponent of {0} in the "
      "ratio "
      "is then at least $e(n) = {2}$. Adding {1} to $n$ does not lessen this, so the table shows that $e(n) >= {3}$:",
      prime, last_power.get_str(), formula(sum), least));
  tabulate({{"e(n)", [&](const mpz_class& n) { return bound.partial_sum(n, last_power); }}}, first, last_power,
           argument);
}

void show_whole(const FactorialRatio& ratio, const Setting& setting, Argument& argument) {
  const kernel::Shortfalls shortfalls =
      kernel::shortfalls_of(ratio.factorials, setting.budget).value_or(kernel::Shortfalls{});
  show_floors(ratio.factorials, shortfalls, argument);
  std::vector<std::string> primes;
  const std::set<std::uint32_t> doubtful = kernel::doubtful_primes(ratio, shortfalls, setting.first);
  primes.reserve(doubtful.size());
  for (const std::uint32_t prime : doubtful) primes.push_back(std::to_string(prime));
  if (!primes.empty())
    argument.passages.emplace_back(fmt::format("Only {} could have a negative exponent.", listed(primes)));
  for (const std::uint32_t prime : doubtful) {
    const kernel::ExponentBound bound(ratio, prime, 0, setting.first, setting.budget);
    if (bound.follows_from(bound.estimate())) {
      show_estimate(ratio.factorials, bound, prime, 0, argument);
    } else {
      show_first_terms(ratio.factorials, bound, prime, 0, setting.first, argument);
    }
  }
  argument.passages.emplace_back("No prime has a negative exponent, so the ratio is a whole number.");
}

}  // namespace

Argument argue(const kernel::Landau& /*rule*/, const Setting& setting) {
  Argument argument{fmt::format("by Legendre's formula, no prime has a greater exponent in ${}$ than in ${}$",
                                setting.divisor, setting.dividend)};
  const auto summands = kernel::summands_of(setting.subject.dividend, setting.first, setting.budget);
  if (summands.size() > 1) {
    argument.gist = fmt::format("${}$ divides each term of the dividend", setting.divisor);
    argument.passages.emplace_back(fmt::format("It is enough that {}.", argument.gist));
  }
  for (const syntax::Expression* summand : summands) {
    const FactorialRatio ratio = kernel::ratio_of(*summand, setting.subject.divisor, setting.first, setting.budget);
    const std::string text = ratio_formula(ratio);
    if (text.find('/') == std::string::npos && kernel::doubtful_primes(ratio, {}, setting.first).empty()) {
      argument.passages.emplace_back(fmt::format("Dividing ${}$ by ${}$ leaves the whole number ${}$, up to its sign.",
                                                 formula(*summand), setting.divisor, text));
      continue;
    }
    argument.passages.emplace_back(fmt::format("We show that the ratio ${}$ is a whole number. {}", text, legendre));
    show_whole(ratio, setting, argument);
  }
  return argument;
}

Argument argue(const kernel::PrimeBound& rule, const Setting& setting) {
  Argument argument{fmt::format("the prime {} always has a greater exponent in ${}$ than in ${}$", rule.prime,
                                setting.divisor, setting.dividend)};
  const auto prime = static_cast<std::uint32_t>(rule.prime);
  const FactorialRatio ratio =
      kernel::ratio_of(setting.subject.divisor, setting.subject.dividend, setting.first, setting.budget);
  argument.passages.emplace_back(fmt::format("We show that {} has a positive exponent in the ratio ${}$.{}{}", prime,
                                             ratio_formula(ratio), ratio.factorials.empty() ? "" : " ",
                                             ratio.factorials.empty() ? "" : legendre));
  const kernel::ExponentBound bound(ratio, prime, 1, setting.first, setting.budget);
  if (bound.follows_from(bound.estimate())) {
    show_estimate(ratio.factorials, bound, prime, 1, argument);
  } else {
    show_floors(ratio.factorials,
                kernel::shortfalls_of(ratio.factorials, setting.budget).value_or(kernel::Shortfalls{}), argument);
    show_first_terms(ratio.factorials, bound, prime, 1, setting.first, argument);
  }
  argument.passages.emplace_back(fmt::format("So {}.", argument.gist));
  return argument;
}

}  // namespace shuffleproof
