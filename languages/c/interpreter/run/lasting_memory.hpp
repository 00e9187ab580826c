// The memory that outlasts a call, and which of its bytes the call writes. A later call may find those changed.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "languages/c/interpreter/run/state.hpp"

namespace shuffleproof::c {

class LastingMemory {
 public:
  // In ascending order of how much a later call must fear.
  enum class Use : std::uint8_t {
    untouched,
    constant,  // written, but only by instructions whose operands are all constants
    written,
    exempt,  // part of the deck
  };

  struct Word {
    Address address;
    std::uint32_t size = 0;
    Use use = Use::untouched;
    bool is_needed = false;  // a later call does not get by without its value
  };

  std::vector<Word> words;  // that the call writes

  // Every global lasts, and every object that there is in this state.
  explicit LastingMemory(const State& entry);

  void exempt_object(ObjectId id);
  void exempt(Address address, std::uint32_t size);

  bool lasts(Address address) const {
    return address.object >= first_global ||
           (address.object < generations_.size() && generations_[address.object] == address.generation);
  }

  // Whether that is news.
  bool note_write(Address address, std::uint64_t size, Use use);

 private:
  std::vector<std::int32_t> generations_;  // by object; -1 if it does not last
  std::map<ObjectId, std::vector<Use>> uses_;
};

}  // namespace shuffleproof::c
