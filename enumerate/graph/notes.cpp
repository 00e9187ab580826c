#include "enumerate/graph/notes.hpp"

#include <fmt/core.h>

#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

const char* sentence_of(Convention convention) {
  switch (convention) {
    case Convention::overflow_wraps:
      return "A signed integer that overflows wraps around.";
    case Convention::qsort_merges:
      return "The library's qsort is a merge sort, as in glibc.";
    case Convention::cards_numbered:
      return "The code looks at the values of its cards, so the verdict is for cards that are numbered in order.";
    case Convention::cards_laid_out:
      return "The code looks at the values of its cards, so the verdict is for the cards that the file sets up.";
    case Convention::clock_moves_on:
      return "Each call gets a new seed from the clock, which counts nanoseconds, as on Linux.";
  }
  return "";
}

}  // namespace

std::vector<std::string> sentences_of(const Assumptions& assumptions) {
  std::vector<std::string> sentences;
  if (const std::optional<Allowance>& allowance = assumptions.allowance; allowance && allowance->ratio > 1) {
    sentences.push_back(fmt::format("The draw on line {} counts as fair, being uneven by only 1 part in {}.",
                                    allowance->line, readable(mpz_class(1 / (allowance->ratio - 1)))));
  }
  if (const std::optional<Ties>& ties = assumptions.ties; ties && ties->chance > 0) {
    sentences.push_back(fmt::format(
        "Ties between keys are rare enough to ignore: at most 1 deal in {} has one, and they change the chance of an "
        "order by at most 1 part in {}.",
        readable(mpz_class(1 / ties->chance)), readable(mpz_class(1 / (ties->ratio - 1)))));
  }
  for (const std::string& declared : assumptions.declared_draws) {
    sentences.push_back(fmt::format("The draw {} is fair, as --random says.", declared));
  }
  for (const Convention convention : assumptions.conventions) sentences.emplace_back(sentence_of(convention));
  return sentences;
}

}  // namespace shuffleproof
