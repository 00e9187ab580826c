// The rules on seeding. A generator's output is taken to be fair, so all that matters is whether it would repeat.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "enumerate/graph/graph.hpp"
#include "languages/common/operation.hpp"

namespace shuffleproof::native {

// A value that may become a seed. It is followed through a few imagined runs: if two of them differ, it varies.
// The second run is the first one, a nanosecond later.
struct Seed {
  // Bits of `sources`. Each place that reads the system's random bytes has one of the others.
  static constexpr std::uint64_t slow_clock = 1;  // it counts seconds
  static constexpr std::uint64_t fast_clock = 2;
  static constexpr std::uint64_t process = 4;  // its number
  static constexpr std::uint64_t caller = 8;
  static constexpr std::uint64_t any_clock = slow_clock | fast_clock;
  static constexpr int first_device = 4;

  std::array<std::uint64_t, 4> samples{};
  std::uint64_t sources = 0;       // none for a constant
  std::uint16_t varying_bits = 0;  // at most
  std::uint32_t spent_as = 0;      // a related seed from which a generator has drawn, or 0

  static Seed constant(std::uint64_t bits);
  static Seed from(std::uint64_t source, unsigned bits);

  // A reading of a clock that counts nanoseconds, which the next call will take anew.
  static Seed ticking();

  bool varies() const;
  // Whether it is another seed a nanosecond later, with too many values to come round again soon.
  bool ticks() const { return samples[0] != samples[1] && varying_bits >= 30; }
  auto operator<=>(const Seed&) const = default;
};

Seed combined(Operation operation, const Seed& left, const Seed& right);

// Equal seeds have equal numbers, from 1.
class Seeds {
 public:
  std::uint32_t add(const Seed& seed);
  const Seed& operator[](std::uint32_t id) const { return seeds_[id]; }

 private:
  std::vector<Seed> seeds_{Seed{}};
  std::map<Seed, std::uint32_t> ids_;
};

// What is wrong with the draws of a generator.
enum class SeedFlaw : std::uint8_t {
  none,
  never_seeded,
  constant,
  clock_again,  // in a later call, or between two draws
  same_again,
  copied,  // a copy of the generator has made the same draws
  // From here on, nothing is shown either way.
  may_not_vary,
  may_repeat,
  may_be_skipped,
  may_be_replaced,
  seeded_for_later_call,
  fast_clock_again,
};

// The flaw of a generator that is given this seed. `earlier` is a related seed that has been drawn from.
SeedFlaw flaw_of(const Seed& seed, const Seed* earlier);

// The flaw of a seed that each call gives anew.
SeedFlaw flaw_on_each_call(const Seed& seed);

inline bool is_fault(SeedFlaw flaw) { return flaw != SeedFlaw::none && flaw < SeedFlaw::may_not_vary; }

// Its cause and its remedy, with no place.
Problem problem_of(SeedFlaw flaw);

}  // namespace shuffleproof::native
