// Finds the code that uses just one bit of a word, as `used >> j & 1`, `used |= bit` and a vector<bool> do.
//
// It is an analysis of demanded bits. A chain starts at a load, and goes on through masks, shifts and changes of width,
// each of which is the only reader of the one before. Nothing on its way writes memory, so the word may count as read
// when the chain ends, by which time the masks are known.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "languages/c/interpreter/run/observer.hpp"

namespace shuffleproof::c {

// What a chain has done with its word.
struct WordUse {
  Address address;
  std::uint32_t size = 0;
  std::uint64_t read = 0;                // a bit for each bit
  std::optional<std::uint64_t> written;  // if the chain ends by storing the word back
};

class BitChains {
 public:
  using Chain = std::vector<const Instruction*>;
  struct Role {
    bool starts_chain = false;
    std::vector<Chain> ends;
  };

  const Role& role_of(const Body& body, std::uint32_t instruction) {
    if (&body != last_body_) turn_to(body);
    return (*last_roles_)[instruction];
  }

 private:
  static std::vector<Role> roles_in(const Body& body);
  void turn_to(const Body& body);

  std::map<const Body*, std::vector<Role>> roles_;
  const Body* last_body_ = nullptr;
  const std::vector<Role>* last_roles_ = nullptr;
};

// For when the state stands at the chain's end. None if the load has read no memory. May throw Fork.
std::optional<WordUse> use_of(Memory& memory, const BitChains::Chain& chain, const Instruction& end);

}  // namespace shuffleproof::c
