// Seeding. A generator's output is taken to be fair, so all that is kept of it is whether its draws would repeat.
#pragma once

#include <optional>

#include "languages/c/interpreter/run/memory.hpp"

namespace shuffleproof::c {

// The state of a generator fills its first bytes, which every generator has.
inline constexpr std::uint32_t generator_size = 4;

// Where a generator lives.
struct Home {
  std::optional<Address> address;
  HiddenGenerator hidden = HiddenGenerator::rand;  // if it has no address
};

// `most_bits` is as much of a seed as the generator can take.
void seed_generator(Memory& memory, const Home& home, Value seed, unsigned most_bits);

// What a call of random_device returns while it is taken for a seed. `source` numbers the place of the call.
Value fresh_entropy(Memory& memory, std::uint32_t source, unsigned bits);

// A value that equals no earlier one. It varies in so many bits, or 0 if that is not known.
Value fresh_seed(Context& context, Opaque origin, unsigned bits = 0);

// Whether the byte is of a generator whose next draws a copy of it has made.
bool is_left_behind(Cell cell);

// An engine's discard().
void skip_draws(Memory& memory, Address address, Value count);

// Comes before each draw. Throws Faulted if the draw repeats an earlier one.
void use_generator(Memory& memory, const Home& home);

}  // namespace shuffleproof::c
