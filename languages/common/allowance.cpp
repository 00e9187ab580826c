#include "languages/common/allowance.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "support/numbers.hpp"

namespace shuffleproof::native {
namespace {

constexpr unsigned allowance_parts = 100'000;

// Weights have at most 64 bits, so the products fit.
bool is_near(Weight weight, Weight likeliest) { return likeliest * allowance_parts <= weight * (allowance_parts + 1); }

// The weight of the likeliest case, if every other case is nearly as likely or may be set aside.
std::optional<Weight> common_weight(const std::vector<DrawCase>& cases) {
  const Weight likeliest = std::ranges::max(cases, {}, &DrawCase::weight).weight;
  const auto fits = [&](const DrawCase& each) { return is_near(each.weight, likeliest) || each.is_set_aside; };
  return std::ranges::all_of(cases, fits) ? std::optional(likeliest) : std::nullopt;
}

bool are_all_near(const std::vector<DrawCase>& cases) {
  const auto [rarest, likeliest] = std::ranges::minmax(cases, {}, &DrawCase::weight);
  return is_near(rarest.weight, likeliest.weight);
}

// Joins the cases that lead to the same state, as when a result that is too high is clamped to the highest.
std::vector<DrawCase> joined(const std::vector<DrawCase>& cases) {
  std::vector<DrawCase> found;
  std::map<std::uint32_t, std::size_t> index_of;
  for (const DrawCase& each : cases) {
    const auto [entry, is_new] = index_of.try_emplace(each.arrival, found.size());
    if (is_new) found.push_back({0, each.arrival, each.is_set_aside});
    found[entry->second].weight += each.weight;
  }
  return found;
}

// Shares the weight of the cases that are near the common one equally among them.
mpq_class even_out(std::vector<DrawCase>& cases, Weight common) {
  const auto is_common = [&](const DrawCase& each) { return is_near(each.weight, common); };
  const std::span<DrawCase> near(cases.begin(), std::stable_partition(cases.begin(), cases.end(), is_common));
  const Weight rarest = std::ranges::min(near, {}, &DrawCase::weight).weight;
  Weight shared = 0;
  for (const DrawCase& each : near) shared += each.weight;
  for (DrawCase& each : cases) each.weight *= near.size();
  for (DrawCase& each : near) each.weight = shared;
  return fraction(to_integer(common), to_integer(rarest));
}

// The fraction with the least denominator from `low` to `high`, by continued fractions. Both are above 0.
mpq_class simplest_between(const mpq_class& low, const mpq_class& high) {
  const mpz_class whole(low);
  if (whole == low) return low;
  if (whole + 1 <= high) return whole + 1;
  return whole + 1 / simplest_between(1 / (high - whole), 1 / (low - whole));
}

// Gives a two-sided draw the simple fraction that its author meant, such as 1/3. Rounding moves a chance by a value or
// two of the draw, or in the last digits of a float. Nobody means a fraction whose denominator is larger than any deck.
mpq_class undo_rounding(std::vector<DrawCase>& sides) {
  constexpr unsigned most_parts = 10'000;
  const mpz_class total = to_integer(total_of(sides));
  const mpq_class chance = fraction(to_integer(sides[0].weight), total);
  const mpq_class error = fraction(2, total) + fraction(1, 1U << 24);
  if (chance <= error || chance + error >= 1) return 1;
  const mpq_class meant = simplest_between(chance - error, chance + error);
  mpq_class ratio = chance / meant / ((1 - chance) / (1 - meant));
  if (ratio < 1) ratio = 1 / ratio;
  if (meant.get_den() > most_parts || (ratio - 1) * allowance_parts > 1) return 1;
  sides[0].weight = meant.get_num().get_ui();
  sides[1].weight = meant.get_den().get_ui() - sides[0].weight;
  return ratio;
}

}  // namespace

mpq_class allowed_ratio() { return fraction(allowance_parts + 1, allowance_parts); }

mpq_class apply_allowance(std::vector<DrawCase>& cases) {
  if (!are_all_near(cases)) {
    std::vector<DrawCase> fewer = joined(cases);
    if (are_all_near(fewer) || (!common_weight(cases) && common_weight(fewer))) cases = std::move(fewer);
  }
  const mpq_class rounding = cases.size() == 2 && !are_all_near(cases) ? undo_rounding(cases) : mpq_class(1);
  const std::optional<Weight> common = common_weight(cases);
  return common ? std::max(rounding, even_out(cases, *common)) : rounding;
}

Weight total_of(const std::vector<DrawCase>& cases) {
  Weight total = 0;
  for (const DrawCase& each : cases) total += each.weight;
  return total;
}

}  // namespace shuffleproof::native
