// The ways round a graph that is too large, as languages/shuffle.hpp asks for them. docs/reductions.md explains each.
#pragma once

#include <memory>
#include <optional>

#include "enumerate/graph/key_sort.hpp"
#include "languages/scripted/explore/machine.hpp"

namespace shuffleproof::scripted {

// The call that is judged, at one size.
struct SizedCall {
  LoadedProgram& loaded;
  const CallRecord& record;
  int cards = 0;
};

// Each gives nothing for a call of another kind. A machine must not outlive the program.
std::optional<Graph> graph_of_redraws(const SizedCall& call);
std::unique_ptr<Machine> make_variant_machine(Variant variant, const SizedCall& call);
std::unique_ptr<Machine> make_folding_machine(const SizedCall& call);
std::optional<KeySort> find_key_sort(const SizedCall& call);

}  // namespace shuffleproof::scripted
