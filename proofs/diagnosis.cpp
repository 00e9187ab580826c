#include "proofs/diagnosis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "proofs/explain.hpp"

namespace shuffleproof {
namespace {

using kernel::Outcome;

bool is_biased(const ProvedStep& proved) { return proved.step.claim.outcome == Outcome::biased; }

// The first biased size, looking below those that were surveyed. None if one on the way is out of easy reach.
std::optional<std::int64_t> smallest_failing_size(const Survey& survey, std::int64_t first_found, Prover& side) {
  constexpr std::int64_t greatest_tried = 64;
  for (std::int64_t n = 2; n < survey.steps.front().step.claim.sizes.first; ++n) {
    const std::optional<ProvedStep> proved = n <= greatest_tried ? side.by_graph(n) : std::nullopt;
    if (!proved) return std::nullopt;
    if (is_biased(*proved)) return n;
  }
  if (!survey.undecided.empty() && survey.undecided.front().first < first_found) return std::nullopt;
  return first_found;
}

bool fair_but_for_modulo(Source source, std::int64_t cards, const Resources& resources) {
  if (source.language != Language::program || !std::exchange(source.options.rand_max, std::nullopt)) return false;
  const std::unique_ptr<Shuffle> with_fair_draws = open_shuffle(std::move(source), resources.memory_bytes);
  const std::optional<ProvedStep> proved = Prover(*with_fair_draws, Effort::glance, resources).by_graph(cards);
  return proved && proved->step.claim.outcome == Outcome::uniform;
}

}  // namespace

void show_bias(const Survey& survey, Prover& prover, Prover& side, const Resources& resources, CheckResult& result) {
  // The survey's last graph is still at hand, and may be too large for a glance.
  const auto graph_at = [&](std::int64_t n) -> const Graph& {
    const ProvedStep& last = survey.steps.back();
    const bool at_hand = last.step.claim.sizes.first == n && last.from_graph && survey.undecided.empty();
    return (at_hand ? prover : side).checker().graph(n);
  };
  const std::int64_t asked = std::ranges::find_if(survey.steps, is_biased)->step.claim.sizes.first;
  on_the_side([&] { result.smallest_failing_size = smallest_failing_size(survey, asked, side); });
  const std::int64_t least = result.smallest_failing_size.value_or(asked);
  if (result.smallest_failing_size) result.witness = fmt::format("The smallest failing n is {}.", least);

  result.witness_counts = glance_at_counts(graph_at(least), resources);
  if (result.witness_counts) {
    add_sentence(result.witness, fmt::format("At n = {} {}.", least, witness_in_words(*result.witness_counts)));
    result.bias = bias_in_words(*result.witness_counts);
  } else if (const auto bias = glance_at_positions(graph_at(least), resources)) {
    add_sentence(result.witness, bias_in_words(*bias));
  }
  if (asked == least) return;
  if (const auto counts = glance_at_counts(graph_at(asked), resources)) {
    add_sentence(result.bias, bias_in_words(*counts));
  } else if (const auto bias = glance_at_positions(graph_at(asked), resources)) {
    add_sentence(result.bias, bias_in_words(*bias));
  }
}

void name_mistake(Shuffle& shuffle, const Resources& resources, CheckResult& result) {
  const Source& source = shuffle.source();
  if (const CatalogueEntry* entry = find_look_alike(shuffle, resources)) {
    result.look_alike = entry->name;
    if (entry->text != source.text) {
      result.mistake = fmt::format("At n = 3, 4 and 5 it deals exactly like '{}' in the catalogue.", entry->name);
    }
    add_sentence(result.mistake, entry->mistake());
    result.remedy = entry->remedy();
  } else if (result.smallest_failing_size && fair_but_for_modulo(source, *result.smallest_failing_size, resources)) {
    result.mistake = fmt::format(
        "With fair draws it is uniform at n = {}. But rand() % m favours the low values unless m divides "
        "RAND_MAX + 1.",
        *result.smallest_failing_size);
    result.remedy = "Draw again when rand() falls in the last, incomplete run of m values, as 'rejection' does.";
  }
}

}  // namespace shuffleproof
