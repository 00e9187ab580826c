#include "proofs/fixed_size.hpp"

#include <algorithm>

#include "enumerate/graph/faults.hpp"
#include "languages/pseudocode/syntax.hpp"
#include "proofs/edit_search.hpp"
#include "proofs/proved_sizes.hpp"

namespace shuffleproof {
namespace {

// Whether a part of a program does anything that depends on the number of cards.
struct UsesN {
  bool any(const auto&... parts) const { return ((*this)(parts) || ...); }

  bool operator()(const syntax::Expression& it) const {
    return (it.op == syntax::Operator::variable && it.name == "n") || any(it.operands);
  }
  template <class Part>
  bool operator()(const std::vector<Part>& parts) const {
    return std::ranges::any_of(parts, *this);
  }
  bool operator()(const syntax::Statement& it) const { return std::visit(*this, it.action); }
  bool operator()(const syntax::Assign& it) const { return any(it.target, it.value); }
  bool operator()(const syntax::Swap& it) const { return any(it.left, it.right); }
  bool operator()(const syntax::MoveTo& it) const { return any(it.cell, it.position); }
  bool operator()(const syntax::Sort& /*it*/) const { return true; }
  bool operator()(const syntax::Riffle& /*it*/) const { return true; }
  bool operator()(const syntax::For& it) const { return any(it.first, it.last, it.body); }
  bool operator()(const syntax::While& it) const { return any(it.condition, it.body); }
  bool operator()(const syntax::Repeat& it) const { return any(it.body, it.until); }
  bool operator()(const syntax::Branch& it) const { return any(it.condition, it.body); }
  bool operator()(const syntax::If& it) const { return any(it.branches, it.otherwise); }
  bool operator()(const syntax::Parameter& it) const { return any(it.value); }
  bool operator()(const syntax::Return& it) const { return it.slice && any(it.slice->first, it.slice->last); }
};

bool leaves_deck(Shuffle& shuffle, int cards) {
  const std::optional<FaultPath> path = find_fault(shuffle.graph(cards, Effort::glance));
  return path && path->fault.kind == FaultKind::out_of_bounds;
}

}  // namespace

std::optional<int> fixed_size(Shuffle& shuffle) {
  constexpr int most_cards = 1024;
  const syntax::Program* program = shuffle.syntax_tree();
  if (program == nullptr || UsesN{}(program->body)) return std::nullopt;
  // Such a program takes the same steps on every deck that is large enough, so a binary search finds the least.
  int too_few = std::max(2, shuffle.least_size());
  if (!leaves_deck(shuffle, too_few)) return std::nullopt;
  int enough = 2 * too_few;
  for (; leaves_deck(shuffle, enough); enough *= 2) {
    if (enough >= most_cards) return std::nullopt;
    too_few = enough;
  }
  while (enough - too_few > 1) {
    const int middle = (too_few + enough) / 2;
    (leaves_deck(shuffle, middle) ? too_few : enough) = middle;
  }
  // A loop over 1..52 that never touches position 0 was written for 52 cards, not for 53.
  const bool counts_from_one =
      enough != real_deck && is_sound_from_other_origin(shuffle, too_few, {.memory_bytes = shuffle.memory_bytes()});
  return counts_from_one ? too_few : enough;
}

}  // namespace shuffleproof
