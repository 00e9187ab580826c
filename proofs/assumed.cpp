#include "proofs/assumed.hpp"

#include <fmt/core.h>

#include <utility>

#include "languages/pseudocode/syntax.hpp"
#include "proofs/sentences.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

// What the verdict takes the program to mean where its text does not say.
std::string implied_reading(const Shuffle& shuffle) {
  const syntax::Program* program = shuffle.syntax_tree();
  std::string reading;
  if (program == nullptr) return reading;
  if (program->origin_is_implied)
    reading = "Positions count from 1, as the program has a heading; write `origin 0` if they count from 0.";
  if (program->deck_name != "a") add_sentence(reading, fmt::format("The deck is the array {}.", program->deck_name));
  return reading;
}

std::string fair_draws(const ShuffleOptions& options) {
  if (!options.rand_max) return "Each draw is fair, and independent of the others.";
  return fmt::format("Each value of rand() up to {} is equally likely, whatever came before.", *options.rand_max);
}

std::int64_t bits_to_tell_apart(const mpz_class& outcomes) {
  const mpz_class greatest = outcomes - 1;
  return greatest == 0 ? 0 : static_cast<std::int64_t>(mpz_sizeinbase(greatest.get_mpz_t(), 2));
}

void assume(CheckResult& result, Detail least_detail, const std::string& sentence) {
  if (sentence.empty()) return;
  result.assumes.push_back(sentence);
  if (least_detail == Detail::brief) result.brief_assumes.push_back(sentence);
}

// A fair shuffle still deals only as many orders as its generator has seeds.
void state_seed(const ProvedStep& last, const SizeSet& sizes, CheckResult& result) {
  const std::optional<std::int64_t> largest = sizes.back().last;
  const std::int64_t n = largest && *largest <= limits::cards ? *largest : real_deck;
  const auto cards = static_cast<int>(n);
  const OutcomeSpace space = last.from_graph ? last.space : OutcomeSpace{Goal::order, cards, cards};
  const std::int64_t needed = bits_to_tell_apart(space.wanted());
  const std::optional<int> bits = result.assumptions.seed_bits;
  assume(
      result, bits ? Detail::full : Detail::brief,
      fmt::format("Reaching every {} takes a seed of at least {} at n = {}.", space.noun(), counted(needed, "bit"), n));
  if (!bits || *bits >= needed) return;

  const std::string size = fmt::format("at n = {} ", n);
  const std::string reach =
      fmt::format("its {}-bit seed reaches at most {} of {} {}s", *bits, readable(mpz_class(mpz_class(1) << *bits)),
                  readable(space.wanted()), space.noun());
  result.headline += ", but " + (sizes == SizeSet{{n, n}} ? "" : size) + reach;
  result.reason += ", but " + size + reach;
  add_sentence(result.caveat, "But " + size + reach + '.');
}

}  // namespace

void state_assumptions(const Shuffle& shuffle, const ProvedSizes& proved, const SizeSet& sizes, CheckResult& result) {
  const bool is_uniform = result.verdict == Verdict::uniform;
  assume(result, Detail::brief, implied_reading(shuffle));
  // A brief answer speaks of the quality of the draws only where it calls the shuffle fair.
  const Detail on_draws = is_uniform ? Detail::brief : Detail::full;
  if (is_uniform || result.verdict == Verdict::biased) assume(result, on_draws, fair_draws(shuffle.source().options));
  Assumptions others = result.assumptions;
  const Assumptions allowance{.allowance = std::exchange(others.allowance, std::nullopt)};
  for (const std::string& sentence : sentences_of(allowance)) assume(result, on_draws, sentence);
  for (const std::string& sentence : sentences_of(others)) assume(result, Detail::brief, sentence);
  if (is_uniform) state_seed(proved.steps.back(), sizes, result);
}

}  // namespace shuffleproof
