#include "proofs/subject.hpp"

#include <algorithm>

#include "languages/table.hpp"

namespace shuffleproof {
namespace {

void add_new(std::vector<std::string>& known, const std::vector<std::string>& more) {
  for (const std::string& sentence : more) {
    if (std::find(known.begin(), known.end(), sentence) == known.end()) known.push_back(sentence);
  }
}

void gather(Notes& notes, const Notes& more) {
  for (std::string Notes::*words : {&Notes::scope, &Notes::subject, &Notes::call}) {
    if ((notes.*words).empty()) notes.*words = more.*words;
  }
  notes.origin = more.origin;
  notes.assumptions.add(more.assumptions);
  add_new(notes.warnings, more.warnings);
}

const std::vector<std::int64_t>* path_in(const kernel::Proof& proof, int cards) {
  for (const kernel::Step& step : proof.steps) {
    const auto* path = std::get_if<kernel::Path>(&step.rule);
    if (path != nullptr && step.claim.sizes.first == cards) return &path->draws;
  }
  return nullptr;
}

}  // namespace

kernel::ShuffleSubject subject_of(Shuffle& shuffle, Effort effort, Notes& notes, const kernel::Proof* proof) {
  const auto explore = [&shuffle, effort, &notes, proof](int cards) {
    Graph graph = shuffle.graph(cards, effort, proof != nullptr ? path_in(*proof, cards) : nullptr);
    gather(notes, graph.notes);
    return graph;
  };
  const auto fold = [&shuffle, &notes](int cards) {
    std::optional<Graph> folded = shuffle.folded_graph(cards);
    if (folded) gather(notes, folded->notes);
    return folded;
  };
  const auto key_sort = [&shuffle, &notes](int cards) {
    std::optional<KeySort> sort = shuffle.narrow_key_sort(cards);
    if (sort) gather(notes, sort->notes);
    return sort;
  };
  // Under --rand-max the draws are not the fair ones that the tree shows, and under --take the result is not its deck.
  const ShuffleOptions& options = shuffle.source().options;
  return {explore,
          options.rand_max || options.take ? nullptr : shuffle.syntax_tree(),
          options.parameters,
          shuffle.memory_bytes(),
          fold,
          key_sort};
}

kernel::ArithmeticSubject subject_of(const Sides& sides) {
  return {read_arithmetic("the divisor", sides.divisor), read_arithmetic("the dividend", sides.dividend)};
}

}  // namespace shuffleproof
