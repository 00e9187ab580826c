#include "enumerate/reductions/pattern.hpp"

#include <utility>

namespace shuffleproof::redraws {

Pattern Pattern::with(const Pattern& changes) const {
  Pattern changed{changes.control};
  for_each_name(facts, changes.facts, [&](const Fact* old, const Fact* change) {
    const Fact& fact = change != nullptr ? *change : *old;
    if (fact.kind != Fact::Kind::absent) changed.facts.push_back(fact);
  });
  return changed;
}

Pattern Pattern::changes_by(const Pattern& first, const Pattern& second) const {
  Pattern changes{second.control};
  for_each_name(first.facts, second.facts, [&](const Fact* earlier, const Fact* later) {
    const Fact& fact = later != nullptr ? *later : *earlier;
    const Fact* own = find(facts, fact.name);
    if (own == nullptr ? fact.kind != Fact::Kind::absent : *own != fact) changes.facts.push_back(fact);
  });
  return changes;
}

void Pattern::widen(const Pattern& other) {
  require(control == other.control);
  if (facts == other.facts) return;
  std::vector<Fact> common;
  for_each_name(facts, other.facts, [&](const Fact* own, const Fact* others) {
    const bool agree = own != nullptr && others != nullptr && *own == *others;
    common.push_back(agree ? *own : Fact{(own != nullptr ? own : others)->name, Fact::Kind::unknown});
  });
  facts = std::move(common);
}

bool Pattern::covers(const Pattern& other) const {
  if (control != other.control) return false;
  Pattern both = *this;
  both.widen(other);
  return both == *this;
}

}  // namespace shuffleproof::redraws
