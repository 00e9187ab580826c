#include "proofs/diagnosis.hpp"

#include <fmt/core.h>

#include <utility>

#include "languages/table.hpp"
#include "proofs/explain.hpp"
#include "proofs/prover.hpp"

namespace shuffleproof {
namespace {

using kernel::Outcome;

bool fair_but_for_modulo(Source source, std::int64_t cards, const Resources& resources) {
  if (front_end_of(source.language).is_real_code || !std::exchange(source.options.rand_max, std::nullopt)) return false;
  const std::unique_ptr<Shuffle> with_fair_draws = open_shuffle(std::move(source), resources.memory_bytes);
  const std::optional<ProvedStep> proved = Prover(*with_fair_draws, Effort::glance, resources).by_graph(cards);
  return proved && proved->step.claim.outcome == Outcome::uniform;
}

}  // namespace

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
