#include "proofs/chance_words.hpp"

#include <fmt/core.h>

#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

std::string percent(const mpq_class& share) {
  return share < 1 && share > mpq_class(999, 1000) ? "over 99.9%" : decimal(share * 100, 3) + "%";
}

// "1.25 times as often as", "0.0061% more often than"
std::string how_often(const mpq_class& ratio) {
  if (abs(ratio - 1) >= mpq_class(1, 10)) return decimal(ratio, 3) + " times as often as";
  return percent(abs(ratio - 1)) + (ratio > 1 ? " more" : " less") + " often than";
}

}  // namespace

std::string chance_beside(const mpq_class& chance, const mpq_class& fair) {
  constexpr std::size_t longest_exact = 60;
  if (std::string exact = chance.get_str(); exact.size() <= longest_exact) return exact;
  if (decimal(chance, 3) != decimal(fair, 3)) return readable(chance);
  return fmt::format("{} {} about {}", fair.get_str(), chance > fair ? '+' : '-', decimal(abs(chance - fair), 2));
}

std::string witness_in_words(const Counts& counts) {
  const OutcomeSpace& space = counts.space;
  if (counts.unwanted) {
    return fmt::format("At n = {} the order {} has chance {}, though it is not a {}.", counts.cards,
                       to_text(counts.unwanted->order), readable(fraction(counts.unwanted->count, counts.total)),
                       space.noun());
  }
  const OrderCount& likeliest = counts.likeliest.front();
  const mpq_class fair = fraction(1, space.wanted());
  const auto chance = [&](const mpz_class& count) { return chance_beside(fraction(count, counts.total), fair); };
  return fmt::format("At n = {} the {} {} has chance {} and {} has {}; each should have {}.", counts.cards,
                     space.noun(), to_short_text(likeliest.order), chance(likeliest.count),
                     to_short_text(counts.rarest.order), chance(counts.rarest.count), readable(fair));
}

std::string bias_in_words(const Counts& counts) {
  const std::string_view noun = counts.space.noun();
  const mpz_class wanted = counts.space.wanted();
  std::string spread = fmt::format("some deals are not {}s", noun);
  if (counts.reached < wanted) {
    spread = fmt::format("only {} of the {} can come up", readable(counts.reached), counted(wanted, noun));
  } else if (!counts.unwanted) {
    spread = fmt::format("the likeliest {} comes up {} the rarest", noun,
                         how_often(fraction(counts.likeliest.front().count, counts.rarest.count)));
  }
  return fmt::format("At n = {} {}, and {} of all deals would have to change to make it fair.", counts.cards, spread,
                     percent(counts.total_variation));
}

std::string bias_in_words(const PositionBias& bias) {
  const mpq_class fair = bias.space.fair_chance(bias.card, bias.position);
  const bool is_set = bias.space.goal == Goal::set;
  const std::string card = fmt::format("At n = {} card {}", bias.cards, bias.card + 1);
  const std::string ends =
      is_set ? "ends in the sample" : fmt::format("ends in position {}", bias.position + bias.origin);
  if (bias.chance == 0) return fmt::format("{} never {}, though it should with chance {}.", card, ends, fair.get_str());
  if (fair == 0) return fmt::format("{} stays in place with chance {}, and never should.", card, readable(bias.chance));
  return fmt::format("{} {} with chance {}, which is {} it should.", card, ends, chance_beside(bias.chance, fair),
                     how_often(bias.chance / fair));
}

}  // namespace shuffleproof
