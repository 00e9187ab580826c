#include "proofs/diagnosis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "languages/pseudocode/syntax.hpp"
#include "languages/table.hpp"
#include "proofs/edit_search.hpp"
#include "proofs/prover.hpp"
#include "proofs/sentences.hpp"
#include "proofs/swap_loop.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

bool fair_but_for_modulo(Source source, std::int64_t cards, const Resources& resources) {
  if (front_end_of(source.language).is_real_code || !std::exchange(source.options.rand_max, std::nullopt)) return false;
  const std::unique_ptr<Shuffle> with_fair_draws = open_shuffle(std::move(source), resources.memory_bytes);
  const std::optional<ProvedStep> proved = Prover(*with_fair_draws, Effort::glance, resources).by_graph(cards);
  return proved && proved->step.claim.outcome == kernel::Outcome::uniform;
}

bool is_always_unchanged(const std::optional<Counts>& counts) {
  if (!counts || counts->likeliest.front().count != counts->total) return false;
  const Order& order = counts->likeliest.front().order;
  return order == first_order(static_cast<int>(order.size()));
}

void name_mistake(Shuffle& shuffle, const Resources& resources, CheckResult& result) {
  const Source& source = shuffle.source();
  const syntax::Program* program = shuffle.syntax_tree();
  const int several = shuffle.least_size() + 4;
  if (program != nullptr && result.fault && result.fault->fault.kind == FaultKind::out_of_bounds &&
      is_sound_from_other_origin(shuffle, static_cast<int>(result.fault_size), resources)) {
    result.mistake = fmt::format(
        "Positions count from {0} here, but the program seems to count them from {1}: with the line `origin {1}` "
        "at its top, it has no fault at n = {2}.",
        program->origin, 1 - program->origin, result.fault_size);
  } else if (program != nullptr && is_always_unchanged(result.witness_counts) &&
             is_always_unchanged(glance_at_counts(shuffle.graph(several, Effort::glance), resources))) {
    result.mistake = fmt::format(
        "It never shuffles its result: at n = {} every run leaves the cards as they began. The result is the array {}, "
        "unless the program returns another.",
        several, program->deck_name);
  } else if (const CatalogueEntry* entry = find_look_alike(shuffle, resources)) {
    result.look_alike = entry->name;
    if (!entry->text.ends_with(source.text)) {  // it is that example, with or without its opening comment
      result.mistake = fmt::format("At n = 3, 4 and 5 it deals exactly like the built-in example '{}'.", entry->name);
    }
    add_sentence(result.mistake, entry->mistake());
  } else if (result.smallest_failing_size && fair_but_for_modulo(source, *result.smallest_failing_size, resources)) {
    result.mistake = fmt::format(
        "With fair draws it is uniform at n = {}. But rand() % m favours the low values unless m divides "
        "RAND_MAX + 1. `shuffleproof show rejection` shows how to avoid that.",
        *result.smallest_failing_size);
  }
}

// The advice is in terms of n only if it comes out the same at two sizes.
std::optional<std::string> remedy_from_graph(Shuffle& shuffle, const CheckResult& result) {
  if (result.verdict != Verdict::biased || shuffle.source().options.rand_max || result.first_size > limits::cards)
    return std::nullopt;
  const int failing = static_cast<int>(result.first_size);
  if (shuffle.own_size() == failing) return range_remedy(shuffle.graph(failing, Effort::glance), true);
  const int n = std::max(failing, 5);
  const std::optional<std::string> remedy = range_remedy(shuffle.graph(n, Effort::glance), false);
  return remedy && remedy == range_remedy(shuffle.graph(n + 1, Effort::glance), false) ? remedy : std::nullopt;
}

}  // namespace

void diagnose(Shuffle& shuffle, const std::optional<SizeRange>& asked, const Resources& resources,
              CheckResult& result) {
  on_the_side([&] { name_mistake(shuffle, resources, result); });
  on_the_side([&] {
    if (front_end_of(shuffle.source().language).is_real_code) {
      result.remedy = remedy_from_graph(shuffle, result).value_or("");
    } else if (std::optional<Mended> mended = mend(shuffle, asked, result.first_size, resources)) {
      result.remedy = std::move(mended->remedy);
      result.mended = std::move(mended->program);
    }
  });
}

}  // namespace shuffleproof
