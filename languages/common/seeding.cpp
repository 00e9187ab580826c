#include "languages/common/seeding.hpp"

#include <algorithm>
#include <bit>

#include "languages/common/bits.hpp"

namespace shuffleproof::native {
namespace {

// The most bits in which `value OP constant` can vary, if the value varies in `bits` bits.
unsigned varying_bits(Operation operation, unsigned bits, std::uint64_t constant) {
  unsigned most = operation.width;
  if (operation.op == Op::bit_and) most = std::popcount(low_bits(constant, operation.width));
  if (operation.op == Op::urem) most = std::bit_width(constant - 1);
  // A signed remainder may have either sign.
  if (operation.op == Op::srem) most = std::bit_width(constant - 1) + 1;
  if (operation.op == Op::lshr && constant < most) most -= constant;
  return std::min({most, bits, unsigned{operation.width}});
}

}  // namespace

Seed Seed::constant(std::uint64_t bits) { return {{bits, bits, bits, bits}}; }

// Two readings of one clock get the same samples, because in a real run they may well be equal.
Seed Seed::from(std::uint64_t source, unsigned bits) {
  Seed seed{.sources = source, .varying_bits = static_cast<std::uint16_t>(bits)};
  std::uint64_t mixed = source;
  for (std::uint64_t& sample : seed.samples) {
    mixed = (mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9 + 0x9e3779b97f4a7c15;
    sample = low_bits(mixed ^ mixed >> 32, bits - 1);
  }
  seed.samples[1] = seed.samples[0];
  return seed;
}

Seed Seed::ticking() {
  Seed seed = from(fast_clock, 64);
  ++seed.samples[1];
  return seed;
}

bool Seed::varies() const { return std::ranges::count(samples, samples[0]) < std::ssize(samples); }

Seed combined(Operation operation, const Seed& left, const Seed& right) {
  Seed result{.sources = left.sources | right.sources};
  for (std::size_t run = 0; run < result.samples.size(); ++run) {
    const unsigned width = operation.operand_width;
    result.samples[run] =
        apply(operation, low_bits(left.samples[run], width), low_bits(right.samples[run], width)).value_or(0);
  }
  result.varying_bits = right.sources == 0 ? varying_bits(operation, left.varying_bits, right.samples[0])
                                           : std::min(left.varying_bits + right.varying_bits, int{operation.width});
  const auto is_fresh = [](const Seed& seed) { return seed.sources != 0 && seed.spent_as == 0; };
  if (!is_fresh(left) && !is_fresh(right)) result.spent_as = std::max(left.spent_as, right.spent_as);
  return result;
}

std::uint32_t Seeds::add(const Seed& seed) {
  const auto [entry, is_new] = ids_.try_emplace(seed, seeds_.size());
  if (is_new) seeds_.push_back(seed);
  return entry->second;
}

SeedFlaw flaw_of(const Seed& seed, const Seed* earlier) {
  if (seed.sources == 0) return SeedFlaw::constant;
  if (!seed.varies()) return SeedFlaw::may_not_vary;
  if (earlier == nullptr) return SeedFlaw::none;
  if (seed.samples != earlier->samples || seed.sources == Seed::caller) return SeedFlaw::may_repeat;
  return (seed.sources & Seed::any_clock) != 0 ? flaw_on_each_call(seed) : SeedFlaw::same_again;
}

SeedFlaw flaw_on_each_call(const Seed& seed) {
  if (seed.sources == 0 || (seed.sources & ~(Seed::any_clock | Seed::process)) != 0) return SeedFlaw::none;
  if (seed.sources == Seed::process) return SeedFlaw::same_again;
  return (seed.sources & Seed::fast_clock) != 0 ? SeedFlaw::fast_clock_again : SeedFlaw::clock_again;
}

Problem problem_of(SeedFlaw flaw) {
  const auto problem = [](const char* cause, const char* remedy) { return Problem{.cause = cause, .remedy = remedy}; };
  constexpr const char* seed_once = "seed it once, at the start of the program, from the clock or the system";
  switch (flaw) {
    case SeedFlaw::never_seeded:
      return problem("the generator has not been seeded, so every run of the program makes the same draws", seed_once);
    case SeedFlaw::constant:
      return problem("the generator has a constant or default seed, so every run of the program makes the same draws",
                     seed_once);
    case SeedFlaw::clock_again:
      return problem("the generator can be seeded from the clock twice in one second, and then repeats its draws",
                     "seed it once, at the start of the program");
    case SeedFlaw::same_again:
      return problem("the generator is given the same seed again, and repeats its draws", "seed it once, and keep it");
    case SeedFlaw::copied:
      return problem("a copy of this generator has already made these same draws", "pass the generator by reference");
    case SeedFlaw::may_not_vary:
      return problem("this seed cannot be shown to vary from run to run", seed_once);
    case SeedFlaw::may_be_skipped:
      return problem("with other input, the program may skip this seeding and still shuffle", seed_once);
    case SeedFlaw::may_be_replaced:
      return problem("with other input, the program may give another seed, which cannot be shown to vary", seed_once);
    case SeedFlaw::seeded_for_later_call:
      return problem("the generator has not been seeded for this call, but the program seeds it and shuffles again",
                     seed_once);
    case SeedFlaw::fast_clock_again:
      return problem(
          "the generator is seeded from the clock again, and repeats its draws unless the clock has moved on",
          "seed it once, and keep it");
    default:
      return problem("this seed may be given more than once, and the same seed gives the same draws",
                     "seed one generator once, and keep it");
  }
}

}  // namespace shuffleproof::native
