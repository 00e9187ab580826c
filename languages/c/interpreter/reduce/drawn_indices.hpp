// For a call that draws its list of indices one at a time, and draws again if it has one already.
//
// Each number k that comes into the list is tagged as the index of card k, so that the list holds "the card of turn t",
// as redraws.hpp needs it. A tag reads as the number that it replaces, so a wrong guess at the list can only make the
// reduction fail.
#pragma once

#include "languages/c/interpreter/reduce/index_lists.hpp"

namespace shuffleproof::c {

struct DrawnList {
  const Site* site = nullptr;
  std::uint32_t size = 0;    // of an index
  std::uint32_t origin = 0;  // 0 or 1
};

// The list that a trial run has once its last draw is made, if any.
std::optional<DrawnList> drawn_list_of(Unit& unit, const PreparedCall& call);

class DrawnIndexTagger final : public IndexTagger {
 public:
  explicit DrawnIndexTagger(const DrawnList& list) : list_(list) {}

  void begin(Memory& memory, Deck& deck, const Until& until) override;
  void before_snapshot(Memory& memory) override;

 private:
  DrawnList list_;
};

}  // namespace shuffleproof::c
