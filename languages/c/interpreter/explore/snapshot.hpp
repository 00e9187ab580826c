// Writes a state as bytes that are the same for states which behave alike.
//
// Objects are numbered as they are reached and cards as they appear. Every field is left out until a path has shown
// that it matters: the state that is kept has an opaque value in its place, and to need that value is a WrongGuess.
// So dead variables, counters of tries and old copies of cards make no new states, and nothing is lost unnoticed.
#pragma once

#include <cstring>
#include <set>
#include <string>
#include <vector>

#include "languages/c/interpreter/run/memory.hpp"

namespace shuffleproof::c {

// Which guess left a value out makes no difference to what happens next: to need it is a WrongGuess either way.
std::uint32_t essence_of(std::uint32_t opaque_ref);

class Snapshot {
 public:
  // `deck` is the address from which the deck is found at the end. Any term of the draw that is kept gets settled.
  void take(Memory& memory, Value deck);

  std::string_view key() const { return {key_.data(), key_size_}; }
  // The cards in the state, in order of appearance.
  const std::vector<Slot>& cards() const { return cards_; }

  const std::vector<Address>& reached() const { return reached_; }

  // Makes the state that was last taken forget what the key leaves out.
  void forget_the_rest(Memory& memory);

 private:
  // Some bytes of an object, and the guess that covers them.
  struct Stretch {
    Address address;
    std::uint32_t size = 0;
    std::uint32_t guess = 0;
  };
  // Bytes of one card that lie together.
  struct Copy {
    Stretch stretch;
    Cell first;
    bool may_go = false;
  };

  template <class Plain>
  void put(Plain plain) {
    if (key_size_ + sizeof plain > key_.size()) key_.resize(2 * key_.size() + sizeof plain);
    std::memcpy(&key_[key_size_], &plain, sizeof plain);
    key_size_ += sizeof plain;
  }

  void write_state(Memory& memory, Value deck);
  void write_value(Memory& memory, Value& value);
  void write_reference(Memory& memory, Address address);
  Slot number_of_card(std::uint32_t card);
  void write_term(Memory& memory, TermId term);
  void write_object(Memory& memory, Address object);
  void write_cells(Memory& memory, Stretch stretch, std::span<const Cell> cells, Keep keep);
  std::uint32_t write_cards(Stretch stretch, std::span<const Cell> cells, std::uint32_t begin, Keep keep);
  void write_run(Memory& memory, std::span<const Cell> run);
  std::uint32_t first_guess(Memory& memory, const Site& site, const Object* object);
  bool drop_older_copies(Memory& memory);

  std::set<ObjectId> written_globals_;  // on any path so far

  std::string key_;  // with room to spare
  std::size_t key_size_ = 0;
  bool is_in_deck_ = false;  // while the objects that it reaches are being written
  std::vector<Address> reached_;
  std::vector<std::uint32_t> number_of_object_;  // from 1; 0 until it is reached
  std::vector<Slot> cards_;
  std::vector<Slot> number_of_card_;  // likewise
  std::size_t runs_of_cards_ = 0;
  bool lists_copies_ = false;  // once some state has had a card twice
  std::vector<Copy> copies_;
  std::vector<Stretch> left_out_;
};

}  // namespace shuffleproof::c
