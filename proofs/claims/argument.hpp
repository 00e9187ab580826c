// The proof of a claim in a student's words, made from the figures of the rule that the kernel accepted.
// No verdict rests on it. In paragraphs and cells, a formula stands between dollar signs.
#pragma once

#include <gmpxx.h>

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "proofs/kernel/budget.hpp"
#include "proofs/kernel/kernel.hpp"

namespace shuffleproof {

struct ProofTable {
  std::vector<std::string> headings;  // with no formulas
  std::vector<std::vector<std::string>> rows;
};

struct Argument {
  std::string gist;  // one sentence, with no capital and no full stop
  std::vector<std::variant<std::string, ProofTable>> passages;
};

// The step must be one that the kernel accepts, by a rule for every n.
Argument argument_for(const kernel::ArithmeticSubject& subject, const kernel::Step& step);

std::string without_dollars(std::string text);

// What the writer of each rule's argument is given.
struct Setting {
  const kernel::ArithmeticSubject& subject;
  std::string divisor;  // as formulas
  std::string dividend;
  mpz_class first;
  bool divides;
  kernel::Budget& budget;
};
Argument argue(const kernel::Periodic& rule, const Setting& setting);
Argument argue(const kernel::Coprime& rule, const Setting& setting);
Argument argue(const kernel::Quotient& rule, const Setting& setting);
Argument argue(const kernel::Congruence& rule, const Setting& setting);
Argument argue(const kernel::Lifting& rule, const Setting& setting);
Argument argue(const kernel::Landau& rule, const Setting& setting);
Argument argue(const kernel::PrimeBound& rule, const Setting& setting);

// Adds a table with a column for each of so many sizes from the first. A long one is cut short, with a note.
struct Series {
  std::string formula;
  std::function<mpz_class(const mpz_class& n)> at;
};
void tabulate(const std::vector<Series>& rows, const mpz_class& first, const mpz_class& count, Argument& argument);

// Whether one period of the dividend's remainders, modulo a constant divisor, makes a table that is shown whole.
bool has_short_period(const kernel::ArithmeticSubject& subject, const mpz_class& first, kernel::Budget& budget);

}  // namespace shuffleproof
