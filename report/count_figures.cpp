#include "report/count_figures.hpp"

#include "support/numbers.hpp"

namespace shuffleproof {

Verdict verdict_of(const Counts& counts) { return counts.uniform() ? Verdict::uniform : Verdict::biased; }

Verdict verdict_of(const CountResult& result) {
  return result.failure ? result.failure->verdict : verdict_of(result.figures);
}

mpq_class chance_of(const Counts& counts, const mpz_class& count) { return fraction(count, counts.total); }

mpq_class ratio_to_fair(const Counts& counts, const mpz_class& count) {
  return fraction(count * order_count(counts.cards), counts.total);
}

mpq_class fair_count(const Counts& counts) { return fraction(counts.total, order_count(counts.cards)); }

std::string amount_in_words(const Counts& counts, const mpz_class& count) {
  if (counts.total_is_paths) return fmt::format("{} of {}", readable(count), counted(counts.total, "path"));
  return fmt::format("weight {} of {}", readable(count), readable(counts.total));
}

std::string rounded_variation(const Counts& counts, int digits) {
  // This ends, since the variation is at most 1 - 1/n!.
  while (decimal(counts.total_variation, digits) == "1") ++digits;
  return decimal(counts.total_variation, digits);
}

std::string variation_in_words(const Counts& counts, int digits) {
  if (counts.uniform()) return "0";
  const std::string exact = readable(counts.total_variation);
  if (exact.find('/') == std::string::npos) return "about " + rounded_variation(counts);
  return fmt::format("{} ({})", exact, rounded_variation(counts, digits));
}

}  // namespace shuffleproof
