// What every writer reads off the counts of one shuffle at one size, and the words that they share.
#pragma once

#include <string>

#include "enumerate/engines/count.hpp"
#include "report/result.hpp"

namespace shuffleproof {

using CountResult = Result<Counts>;

enum class Listing {
  none,      // --summary
  by_order,  // every order, from Counts::table
  by_count,  // likewise, the likeliest first
  top,       // Counts::likeliest
};

Verdict verdict_of(const Counts& counts);
Verdict verdict_of(const CountResult& result);

// Of an order with this count.
mpq_class chance_of(const Counts& counts, const mpz_class& count);
mpq_class ratio_to_fair(const Counts& counts, const mpz_class& count);

// A listing has every outcome that the goal wants, and any other that comes up.
bool is_listed(const Counts& counts, std::uint64_t rank);

// "10 sets", "9 derangements"
std::string wanted_in_words(const Counts& counts);

// What every wanted outcome would have if the shuffle were fair.
mpq_class fair_count(const Counts& counts);

// What is counted: "path" where the paths are finite and equally likely. Otherwise the chances are put over a common
// denominator, and read as so many equally likely "case"s.
std::string unit_of(const Counts& counts);

// "5 of 27 paths", or "2 of 8 cases"
std::string amount_in_words(const Counts& counts, const mpz_class& count);

// To so many digits, or as many more as keep it from reading as 1 if it is less.
std::string rounded_variation(const Counts& counts, int digits = 4);

// "1/18 (0.05556)", or one of the two if the other adds nothing.
std::string variation_in_words(const Counts& counts, int digits = 4);

}  // namespace shuffleproof
