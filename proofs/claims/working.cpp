#include "proofs/claims/working.hpp"

#include <fmt/format.h>

#include <optional>

#include "proofs/claims/formula.hpp"
#include "proofs/kernel/arithmetic/ledger.hpp"
#include "support/deadline.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

using Factors = kernel::PrimeFactors;

struct Side {
  std::string text;
  int sign = 1;
  std::optional<mpz_class> value;  // if it is quick to multiply out
  std::optional<Factors> factors;
};

Side side_at(const syntax::Expression& expression, std::int64_t n) {
  constexpr int most_bits = 100'000;
  kernel::Budget budget("showing the working");
  const kernel::Product product = kernel::product_of(expression, n, budget);
  Side side{formula(expression), product.sign};
  mpz_class bits;
  for (const kernel::Term& term : product.terms) {
    bits += mpz_sizeinbase(term.base.get_mpz_t(), 2) * term.exponent * (term.is_factorial ? term.base : 1);
  }
  if (bits <= most_bits) side.value = kernel::value_of(product, budget);
  if (kernel::Ledger::can_hold(product)) side.factors = kernel::prime_factors(product, budget);
  return side;
}

bool short_enough(const mpz_class& number) { return mpz_sizeinbase(number.get_mpz_t(), 2) <= 130; }
std::string shown(const mpz_class& number) { return short_enough(number) ? with_commas(number) : readable(number); }

std::string power_in_words(const Factors::value_type& power) {
  if (power.second == 1) return std::to_string(power.first);
  return fmt::format("{}^{}", power.first,
                     short_enough(power.second) ? power.second.get_str() : "(" + readable(power.second) + ")");
}

// "$n!$ = 720 = $2^4 * 3^2 * 5$"
std::string line_for(const Side& side) {
  constexpr std::size_t most_primes = 20;
  std::vector<std::string> forms{side.text};
  std::string line = "$" + side.text + "$";
  const auto add = [&](const std::string& form, const char* delimiter) {
    if (form == forms.back() || form == forms.front()) return;
    forms.push_back(form);
    line += fmt::format(" = {0}{1}{0}", delimiter, form);
  };
  if (side.value && side.value->get_str() != side.text) add(shown(*side.value), "");
  if (side.factors && !side.factors->empty()) {
    std::vector<std::string> powers;
    for (const auto& power : *side.factors) {
      if (powers.size() == most_primes - 1 && side.factors->size() > most_primes) {
        powers.insert(powers.end(), {"...", power_in_words(*side.factors->rbegin())});
        break;
      }
      powers.push_back(power_in_words(power));
    }
    add(fmt::format("{}{}", side.sign < 0 ? "-" : "", fmt::join(powers, " * ")), "$");
  }
  return forms.size() > 1 ? line : "";
}

std::string decisive_prime(const Side& divisor, const Factors& needed, const Side& dividend, const Factors& present) {
  for (auto power = needed.rbegin(); power != needed.rend(); ++power) {
    const auto found = present.find(power->first);
    const mpz_class exponent = found == present.end() ? 0 : found->second;
    if (exponent >= power->second) continue;
    return fmt::format("the prime {} has exponent {} in ${}$ but {} in ${}$", power->first, readable(power->second),
                       divisor.text, readable(exponent), dividend.text);
  }
  return fmt::format("no prime has a greater exponent in ${}$ than in ${}$", divisor.text, dividend.text);
}

}  // namespace

Working show_working(const kernel::ArithmeticSubject& subject, std::int64_t n) try {
  const Side divisor = side_at(subject.divisor, n);
  const Side dividend = side_at(subject.dividend, n);
  Working working{{line_for(divisor), line_for(dividend)}};
  std::erase(working.lines, "");
  if (dividend.sign == 0 || divisor.sign == 0) {
    working.decisive = dividend.sign == 0 ? "every number divides 0" : "0 divides only 0";
    return working;
  }
  if (divisor.value && dividend.value) {
    mpz_class remainder;
    mpz_mod(remainder.get_mpz_t(), dividend.value->get_mpz_t(), divisor.value->get_mpz_t());
    const mpz_class quotient = (*dividend.value - remainder) / *divisor.value;
    working.decisive = "the division leaves the remainder " + shown(remainder);
    if (short_enough(quotient) && short_enough(remainder)) {
      working.lines.push_back(fmt::format("quotient {}, remainder {}", shown(quotient), shown(remainder)));
    }
  }
  if (divisor.factors && dividend.factors) {
    working.decisive = decisive_prime(divisor, *divisor.factors, dividend, *dividend.factors);
  }
  return working;
} catch (const Undecided&) {
  return {};
}

std::vector<RemainderRow> remainders_at(const kernel::ArithmeticSubject& subject, const SizeRange& sizes) {
  const std::int64_t first = sizes.first;
  const std::int64_t last = sizes.last.value_or(INT64_MAX);
  if (last - first >= limits::claim_search) {
    throw Undecided(fmt::format("a table may span {} sizes", limits::claim_search), "give a shorter range");
  }
  kernel::Budget budget("making the table");
  std::vector<RemainderRow> rows;
  for (std::int64_t offset = 0; offset <= last - first; ++offset) {
    if (subject.primes_only && !kernel::is_prime(first + offset)) continue;
    RemainderRow& row = rows.emplace_back(RemainderRow{first + offset});
    try {
      const kernel::Product divisor = kernel::product_of(subject.divisor, row.n, budget);
      const kernel::Product dividend = kernel::product_of(subject.dividend, row.n, budget);
      mpz_class remainder =
          divisor.sign == 0 ? kernel::value_of(dividend, budget) : kernel::remainder_of(dividend, divisor, budget);
      budget.hold(8 * kernel::limbs(remainder));
      row.remainder = std::move(remainder);
    } catch (const kernel::Rejection&) {
      row.status = RemainderRow::Status::no_value;
    } catch (const Undecided&) {
      poll_deadline();
      row.status = RemainderRow::Status::too_large;
    }
  }
  return rows;
}

}  // namespace shuffleproof
