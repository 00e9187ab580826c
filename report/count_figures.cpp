#include "report/count_figures.hpp"

#include "support/numbers.hpp"

namespace shuffleproof {

Verdict verdict_of(const Counts& counts) { return counts.uniform() ? Verdict::uniform : Verdict::biased; }

Verdict verdict_of(const CountResult& result) {
  return result.failure ? result.failure->verdict : verdict_of(result.figures);
}

mpq_class chance_of(const Counts& counts, const mpz_class& count) { return fraction(count, counts.total); }

mpq_class ratio_to_fair(const Counts& counts, const mpz_class& count) {
  return fraction(count * counts.space.wanted(), counts.total);
}

mpq_class fair_count(const Counts& counts) { return fraction(counts.total, counts.space.wanted()); }

bool is_listed(const Counts& counts, std::uint64_t rank) {
  return !needs_whole_deck(counts.space.goal) || counts.table.at(rank) != 0 ||
         counts.space.wants(counts.space.at(rank));
}

std::string wanted_in_words(const Counts& counts) { return counted(counts.space.wanted(), counts.space.noun()); }

std::string unit_of(const Counts& counts) { return counts.total_is_paths ? "path" : "case"; }

std::string amount_in_words(const Counts& counts, const mpz_class& count) {
  return fmt::format("{} of {}", readable(count), counted(counts.total, unit_of(counts)));
}

std::string rounded_variation(const Counts& counts, int digits) {
  // Only a shuffle that never deals what its goal wants has a variation of 1, so no other may be rounded to that.
  const mpq_class overlap = 1 - counts.total_variation;
  if (overlap > 0 && overlap * 1'000'000'000'000 < 1) return "1 - " + decimal(overlap, 2);
  while (counts.total_variation < 1 && decimal(counts.total_variation, digits) == "1") ++digits;
  return decimal(counts.total_variation, digits);
}

std::string variation_in_words(const Counts& counts, int digits) {
  if (counts.total_variation.get_den() == 1) return counts.total_variation.get_str();
  const std::string exact = readable(counts.total_variation);
  if (exact.find('/') == std::string::npos) return "about " + rounded_variation(counts);
  return fmt::format("{} ({})", exact, rounded_variation(counts, digits));
}

}  // namespace shuffleproof
