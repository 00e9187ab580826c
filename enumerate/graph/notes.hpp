// What a front end has to say beside the graph.
#pragma once

#include <gmpxx.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "support/errors.hpp"

namespace shuffleproof {

// The least even of the draws that were taken to be fair.
struct Allowance {
  mpq_class ratio;  // of the likeliest value to the rarest, each measured against the chance that it was taken to have
  int line = 0;
};

// Of a sort by random keys that was taken to be fair. Both figures are upper bounds.
struct Ties {
  mpq_class chance;  // that some two keys are equal
  mpq_class ratio;   // of the likeliest order to the rarest
};

// A choice that the language or its library leaves open, and on which the graph rests.
enum class Convention : std::uint8_t { overflow_wraps, qsort_merges, cards_numbered, cards_laid_out, clock_moves_on };

// What was taken on trust, beyond the draws' being fair and independent.
struct Assumptions {
  std::optional<Allowance> allowance;
  std::optional<Ties> ties;
  std::optional<int> seed_bits;  // the size of the generator's seed, where the code shows it
  std::set<Convention> conventions;
  std::set<std::string> declared_draws;  // as --random gave them

  // Keeps the worse of each figure.
  void add(const Assumptions& more) {
    if (more.allowance && (!allowance || more.allowance->ratio > allowance->ratio)) allowance = more.allowance;
    if (more.ties && (!ties || more.ties->ratio > ties->ratio)) ties = more.ties;
    if (more.seed_bits) seed_bits = std::min(*more.seed_bits, seed_bits.value_or(*more.seed_bits));
    conventions.insert(more.conventions.begin(), more.conventions.end());
    declared_draws.insert(more.declared_draws.begin(), more.declared_draws.end());
  }
};

// One sentence for each, but for the seed, whose worth depends on n.
std::vector<std::string> sentences_of(const Assumptions& assumptions);

struct Notes {
  int origin = 0;  // the number of the first position

  // For real code alone.
  std::string scope;    // what the verdict covers, for its first line: "shuffle()", or "main(), lines 12-15"
  std::string subject;  // "function shuffle, deck cards"
  std::string call;     // what was passed, with each value that was made up marked

  // Why a loop that cannot end would decide nothing. Its cause ends a sentence, as in "the made-up value of 'k'".
  std::optional<Problem> doubt_of_loops;

  Assumptions assumptions;
  std::vector<std::string> warnings;  // what deserves a word but changes no verdict
};

}  // namespace shuffleproof
