// A block of exact counters, all as wide as its largest needs: 2, 4 or 8 bytes, or several GMP limbs.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <span>

namespace shuffleproof::sweep {

struct Counters {
  std::byte* data = nullptr;
  std::size_t width = 0;
  std::size_t size = 0;

  static std::size_t width_for(const mpz_class& largest) {
    const std::size_t bits = mpz_sizeinbase(largest.get_mpz_t(), 2);
    return bits <= 16 ? 2 : bits <= 32 ? 4 : mpz_size(largest.get_mpz_t()) * sizeof(mp_limb_t);
  }

  std::size_t bytes() const { return width * size; }
  bool is_wide() const { return width > sizeof(mp_limb_t); }

  template <class Word>
  Word* as() const {
    return reinterpret_cast<Word*>(data);
  }

  // The limbs of one counter. A narrow one is widened into `spare`.
  std::span<const mp_limb_t> limbs_at(std::size_t index, mp_limb_t& spare) const {
    if (width >= sizeof(mp_limb_t))
      return {as<mp_limb_t>() + index * (width / sizeof(mp_limb_t)), width / sizeof(mp_limb_t)};
    spare = width == 2 ? as<std::uint16_t>()[index] : as<std::uint32_t>()[index];
    return {&spare, 1};
  }

  // Below, at or above zero, as the counter is below, at or above the number.
  int compare(std::size_t index, const mpz_class& number) const {
    mp_limb_t spare = 0;
    const std::span<const mp_limb_t> limbs = limbs_at(index, spare);
    if (!is_wide() && mpz_size(number.get_mpz_t()) <= 1) {
      const mp_limb_t other = mpz_getlimbn(number.get_mpz_t(), 0);
      return limbs[0] < other ? -1 : limbs[0] > other ? 1 : 0;
    }
    mpz_t view;
    return mpz_cmp(mpz_roinit_n(view, limbs.data(), std::ssize(limbs)), number.get_mpz_t());
  }
};

// Counters come in pieces of eight, which a move takes to whole pieces. Counter l of piece p comes from the counter
// with the index gather[p] ^ l. An empty gather leaves every counter in its place.
inline constexpr std::size_t piece_size = 8;
using Gather = std::span<const std::uint16_t>;

struct Survey {
  mpz_class least;
  mpz_class most;
  std::uint64_t nonzero = 0;
  std::uint64_t above = 0;  // how many exceed the threshold
  mpz_class sum_above;
};

}  // namespace shuffleproof::sweep
