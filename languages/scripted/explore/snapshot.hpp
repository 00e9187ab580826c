// Writes a world as bytes that are the same for states which behave alike, and reads it back.
//
// Objects are numbered as they are reached and cards as they appear. Each variable, field and list is left out until a
// path has shown that it matters: the state has a marker in its place, and to need that is a Misguess. So dead
// variables, counters of tries and old copies of cards make no new states, and nothing is lost unnoticed.
#pragma once

#include <tsl/robin_map.h>

#include <cstring>
#include <string>
#include <vector>

#include "languages/scripted/run/interpreter.hpp"

namespace shuffleproof::scripted {

class Snapshot {
 public:
  // `older` has those objects from before the call that may change; the others are left out. A term of the draw that
  // is kept gets settled, which may throw Fork.
  void save(Interpreter& interpreter, const std::vector<ObjectId>& older);
  static void load(std::string_view bytes, Interpreter& interpreter, const std::vector<ObjectId>& older);

  std::string_view bytes() const { return {bytes_.data(), size_}; }
  // The cards that were saved, in the order of their new numbers. None if they keep their numbers.
  const std::vector<Slot>& cards() const { return cards_; }

  // The objects newer than the call that were saved, likewise.
  const std::vector<ObjectId>& reached() const { return reached_; }

  void withdraw(std::uint32_t guess) {
    keeps_[guess] = keeps_[guess] == Keep::nothing ? Keep::unread : Keep::everything;
  }

 private:
  enum class Keep : std::uint8_t {
    nothing,
    unread,  // but neither the values of integers nor the copies of cards that have been read
    everything,
  };

  template <class... Plain>
  void put(const Plain&... plain) {
    constexpr std::size_t more = (sizeof plain + ...);
    if (size_ + more > bytes_.size()) bytes_.resize(2 * bytes_.size() + more);
    ((std::memcpy(&bytes_[size_], &plain, sizeof plain), size_ += sizeof plain), ...);
  }

  std::uint32_t guess_for(std::uint64_t object, std::uint64_t part);
  void write_object(ObjectId id);
  void write_cell(const Value& value, std::uint32_t guess, bool is_in_list = false);
  Slot slot_of(std::uint32_t card);
  void write_value(Value value);
  ObjectId number_of(ObjectId id);

  tsl::robin_map<std::uint64_t, std::uint32_t> guesses_;  // a clash of hashes only makes two guesses one
  std::vector<Keep> keeps_;

  Interpreter* interpreter_ = nullptr;
  std::uint64_t occasion_ = 0;  // where the functions stand
  std::string bytes_;           // with room to spare
  std::size_t size_ = 0;
  std::vector<Slot> cards_;
  std::vector<ObjectId> reached_;
  std::vector<std::uint32_t> draws_;
  // From 1; 0 until it is reached.
  std::vector<std::uint32_t> number_of_object_;
  std::vector<Slot> number_of_card_;
  std::vector<std::uint32_t> number_of_draw_;
  std::vector<Address> address_in_scope_;  // of the function that runs in each newer scope
};

}  // namespace shuffleproof::scripted
