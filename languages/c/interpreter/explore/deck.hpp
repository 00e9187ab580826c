// The cards of one size: what they are, how they are tagged, and whether a deck at the end holds each of them once.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "languages/c/interpreter/explore/card_origin.hpp"

namespace shuffleproof::c {

class Deck {
 public:
  Deck(const PreparedCall& call, const CardOrigin& origin, std::optional<std::int64_t> take);

  const Sequence& sequence() const { return sequence_; }
  bool has_cards() const { return !values_.empty(); }
  bool has_equal_cards() const { return card_of_.size() < values_.size(); }
  bool has_tags() const { return has_tags_; }
  bool has_only_numbers() const;
  bool has_several_fields() const { return parts_.size() > 1; }
  bool is_sample() const { return take_ || sequence_.length < cards_; }

  // Takes what these places hold to be the cards, in that order.
  void learn_cards(Memory& memory, const std::vector<Address>& places, bool are_given);

  // Replaces a card's bytes by tags. From then on cards move unseen, and states that differ only in their order are
  // one.
  void tag(Memory& memory, Address place, std::uint32_t card);
  // For a function that makes its cards as it goes: tags those that have newly come into the deck.
  void tag_newborn(Memory& memory, bool is_end);

  // The card at each position of the result. Throws Faulted unless they are all different, and as many as is right.
  // A state that stands for no other run may have one card without its tag.
  std::vector<Slot> order(Memory& memory, bool is_one_run) const;
  // The position of a card that has no tag, or else the last.
  std::size_t place_of(Memory& memory, std::uint32_t card) const;
  // Whether the deck has fewer cards of this one's value than it should.
  bool lacks(Memory& memory, std::uint32_t card) const;
  Fault loss_of(const Context& context, std::uint32_t card) const;

 private:
  struct Part {
    Field field;
    std::uint32_t tagged_size = 0;  // of an array of characters, only what the longest text needs
  };

  std::optional<std::uint32_t> tag_on(Memory& memory, Address place, const Part& part) const;
  std::optional<std::uint32_t> tag_on(Memory& memory, Address place) const;
  std::vector<Address> result_places(Memory& memory) const;
  std::vector<Address> nursery(Memory& memory) const;
  bool is_plain(Memory& memory, Address place, bool may_be_blank) const;
  CardValue value_at(Memory& memory, Address place) const;
  [[noreturn]] void refuse(Memory& memory, const std::vector<CardValue>& found) const;

  Sequence sequence_;  // with the length of the result
  std::uint32_t cards_;
  std::uint32_t card_size_;  // without the links of a node, if the cards come from an array
  std::optional<std::int64_t> take_;
  std::vector<std::string> unused_fields_;
  Place place_;              // of faults that have no better
  std::vector<Part> parts_;  // those that tell cards apart
  std::vector<CardValue> values_;
  std::map<CardValue, std::uint32_t> card_of_;
  bool are_given_ = false;  // and not just seen at the end of one run
  bool has_tags_ = false;
  const Site* home_ = nullptr;  // where the memory of the cards came from, when they were learnt
};

}  // namespace shuffleproof::c
