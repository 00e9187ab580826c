// Works back from the end. The table of a stage has the weight with which the cards of each choice of slots go on to
// be the sample. At the start a slot is a card, so that table is the answer.
#include "enumerate/engines/samples.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>

#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

using Slots = std::u16string;  // a string can be hashed, and a short one takes no allocation
using SampleWeights = std::unordered_map<Slots, mpz_class>;

void pull(const SampleWeights& after, const Move& move, const mpz_class& multiplier, const OutcomeSpace& space,
          SampleWeights& before) {
  const Order source = after_move(first_order(space.cards), move);
  for (const auto& [slots, weight] : after) {
    Slots earlier = slots;
    for (char16_t& slot : earlier) slot = source[slot];
    if (space.goal == Goal::set) std::ranges::sort(earlier);
    mpz_addmul(before[earlier].get_mpz_t(), weight.get_mpz_t(), multiplier.get_mpz_t());
  }
}

}  // namespace

CountTable count_samples(const Flow& flow, const OutcomeSpace& space, std::size_t limbs, const Resources& resources) {
  const std::string job = fmt::format("counting the {}", counted(space.possible(), space.noun()));
  constexpr std::string_view remedy = "take fewer cards, or use `check` or `positions`, which are exact at this size";
  if (space.possible() > limits::counted_samples) {
    throw Undecided(fmt::format("{} is past the limit of {}", job, with_commas(limits::counted_samples)),
                    std::string(remedy));
  }
  const std::size_t entry_bytes = 112 + sizeof(Slot) * space.size + 2 * sizeof(mp_limb_t) * limbs;

  std::vector<SampleWeights> tables(flow.stages.size());
  const Order first = first_order(space.size);
  tables.back()[Slots(first.begin(), first.end())] = 1;
  std::uint64_t entries = 1;
  std::uint64_t work = 0;
  for (std::size_t stage = flow.stages.size(); --stage > 0;) {
    const SampleWeights after = std::exchange(tables[stage], {});
    work += flow.stages[stage].arcs.size() * (space.cards + after.size() * (space.size + limbs));
    if (work > limits::sample_work)
      throw Undecided(job + " takes more work than the limit allows", std::string(remedy));
    for (const Arc& arc : flow.stages[stage].arcs) {
      poll_deadline();
      SampleWeights& before = tables[arc.source];
      entries -= before.size();
      pull(after, flow.moves[arc.move], arc.multiplier, space, before);
      entries += before.size();
      if (entries * entry_bytes > resources.memory_bytes) refuse_more_memory(job, resources.memory_bytes);
    }
    entries -= after.size();
  }
  CountTable counts(space.possible().get_ui(), limbs);
  for (const auto& [cards, weight] : tables[0]) counts.set(space.rank_of({cards.begin(), cards.end()}), weight);
  return counts;
}

}  // namespace shuffleproof
