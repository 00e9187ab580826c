// Where generators live, and what each knows of its seed. The rules themselves are in common/seeding.hpp.
#pragma once

#include <optional>

#include "languages/c/interpreter/run/memory.hpp"

namespace shuffleproof::c {

// Where a generator lives.
struct Home {
  std::optional<Address> address;
  HiddenGenerator hidden = HiddenGenerator::rand;  // if it has no address

  GeneratorKind kind() const { return address ? GeneratorKind::engine : GeneratorKind::hidden; }
};

Value seed_value(Memory& memory, const Seed& seed);

// New random bytes from the system, while they are taken for a seed.
Value device_value(Memory& memory, unsigned bits);

// Whether the bytes that are read at this place have turned out to be more than a seed.
bool is_device_drawn_from(const Memory& memory);

// `most_bits` is as much of a seed as the generator can take.
void seed_generator(Memory& memory, const Home& home, Value seed, unsigned most_bits);

// After a call that may have seeded them, a poor seed is no longer sure.
void doubt_hidden_generators(Memory& memory);
// An engine's discard().
void skip_draws(Memory& memory, Address address);

// Comes before each draw. Throws Faulted if the draw repeats an earlier one, and Undecided if it may.
void use_generator(Memory& memory, const Home& home);

}  // namespace shuffleproof::c
