// Finds out whether a call only sorts its cards by random keys, with the library's sort.
//
// It makes one run in which every draw is postponed, and none may be needed. The sort must be given n elements that
// differ only in their card and their key. Cards are tags and keys are opaque, so the comparison can treat no two
// elements otherwise than the first two, and sorting just those shows whether it goes by the keys. The library is then
// trusted to sort. Its elements are left as they are, and all other copies of cards and keys are forgotten, so what
// follows can only move the sorted cards in a fixed way.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "enumerate/graph/key_sort.hpp"
#include "languages/c/interpreter/reduce/postponed_draws.hpp"

namespace shuffleproof::c {

bool is_library_sort(const Function& function);

class KeySortFinder final : public DrawPostponer {
 public:
  void begin(Memory& memory, Deck& deck, const Until& until) override;
  bool executes(Memory& memory, const Instruction& instruction, Value a, Value b) override;
  void note_access(Memory& memory, Address address, std::uint64_t size, bool is_write) override;
  void resume_postponed(Memory& memory, const DrawNeeded& needed) override;
  bool has_helped() const override { return found_.has_value(); }

  // It is stable if ties leave the cards in their first order at the end of the sort.
  const std::optional<KeySort>& found() const { return found_; }

 private:
  struct Sorting {
    Function* function = nullptr;
    std::vector<Value> arguments;
    Address first;
    std::uint32_t size = 0;  // of an element
  };

  // The sorting of the first two elements.
  struct Trial {
    Sorting sorting;
    std::vector<ObjectSlot> objects;  // that there were before it
    std::array<std::uint32_t, 2> serials{};
    TermId key = 0;
    Relation relation = equal;  // of the first key to the second
  };

  void stand_in_for_sort(Memory& memory, Function& function, const Instruction& call);
  std::vector<Postponed> keys_of(Memory& memory, const Sorting& sorting, bool& is_in_order) const;
  bool exchanges(Memory& memory, const Sorting& sorting, const std::vector<Postponed>& keys, Relation relation);
  bool compares(Memory& memory, const Instruction& instruction, Value a, Value b);

  Deck* deck_ = nullptr;
  std::optional<Trial> trial_;
  std::optional<Op> ordering_;  // signed or unsigned, where that matters
  std::optional<KeySort> found_;
};

}  // namespace shuffleproof::c
