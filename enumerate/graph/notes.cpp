#include "enumerate/graph/notes.hpp"

#include <fmt/core.h>

#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

const char* sentence_of(Convention convention) {
  switch (convention) {
    case Convention::overflow_wraps:
      return "A signed overflow wraps around.";
    case Convention::qsort_merges:
      return "The library's qsort is a merge sort, as in glibc.";
    case Convention::cards_numbered:
      return "The cards are numbered in order, since the code looks at them.";
    case Convention::cards_laid_out:
      return "The cards are those that the file lays out, since the code looks at them.";
  }
  return "";
}

}  // namespace

std::vector<std::string> sentences_of(const Assumptions& assumptions) {
  std::vector<std::string> sentences;
  if (const std::optional<Allowance>& allowance = assumptions.allowance; allowance && allowance->ratio > 1) {
    sentences.push_back(fmt::format("The draw on line {} counts as fair: its chances are off by at most 1 part in {}.",
                                    allowance->line, readable(mpz_class(1 / (allowance->ratio - 1)))));
  }
  if (const std::optional<Ties>& ties = assumptions.ties; ties && ties->chance > 0) {
    sentences.push_back(fmt::format(
        "Ties between keys are rare enough to ignore: there is one in at most 1 deal in {}, and they put the chances "
        "of the orders off by at most 1 part in {}.",
        readable(mpz_class(1 / ties->chance)), readable(mpz_class(1 / (ties->ratio - 1)))));
  }
  for (const std::string& declared : assumptions.declared_draws) {
    sentences.push_back(fmt::format("The draw {} is fair, as --random says.", declared));
  }
  for (const Convention convention : assumptions.conventions) sentences.emplace_back(sentence_of(convention));
  return sentences;
}

}  // namespace shuffleproof
