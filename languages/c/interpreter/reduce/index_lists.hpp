// For a call that shuffles a list of indices, or draws from one, and takes each card from the deck by its index.
//
// The tags go on the indices and not on the cards: the number k in the list is one more field of card k. So states that
// differ only in the order of the list are one. If an array has every card at its own index, then its element at a
// tagged index is that index's card, whichever it is. Any other use of an index looks at the cards, and ends the
// attempt.
#pragma once

#include "languages/c/interpreter/run/observer.hpp"

namespace shuffleproof::c {

class IndexTagger : public Observer {
 public:
  bool wants_tags() const override { return false; }
  void begin(Memory& memory, Deck& deck, const Until& until) override;
  bool executes(Memory& memory, const Instruction& instruction, Value a, Value b) override;
  void note_access(Memory& memory, Address address, std::uint64_t size, bool is_write) override;
  void before_snapshot(Memory& memory) override { withdraw_elements(memory); }
  bool has_helped() const override { return has_taken_card_; }
  // Its call may not have begun, or may fail before any list is seen.
  bool guesses_again() override {
    constexpr std::size_t most_lists = 8;
    return ++lists_tried_ < (lists_ == 0 ? most_lists : lists_);
  }

 protected:
  // Card k gets the index origin + k.
  void add_index_field(Memory& memory, Deck& deck, std::uint32_t size, std::uint32_t origin);
  static void tag_index(Memory& memory, Address place, std::uint32_t card);

 private:
  Address element_for(Memory& memory, Slot card);
  bool is_element(Memory& memory, Value pointer) const;
  void withdraw_elements(Memory& memory);

  Deck* deck_ = nullptr;
  const Site element_site_{"an element"};
  std::size_t lists_ = 0;  // a copy of a deck of numbers may look like one
  std::size_t lists_tried_ = 0;
  bool has_taken_card_ = false;
};

}  // namespace shuffleproof::c
