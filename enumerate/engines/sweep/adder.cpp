#include "enumerate/engines/sweep/adder.hpp"

#include <algorithm>
#include <cstring>

#include "enumerate/engines/orders.hpp"

namespace shuffleproof::sweep {
namespace {

// Aligned to a cache line, so that no vector straddles two.
Counters zeros_in(std::vector<std::byte>& space, std::size_t width, std::size_t size) {
  constexpr std::size_t line = 64;
  space.resize(std::max(space.size(), width * size + line));
  std::byte* data = space.data() + -reinterpret_cast<std::uintptr_t>(space.data()) % line;
  std::memset(data, 0, width * size);
  return {data, width, size};
}

mpz_class value_at(Counters counters, std::size_t index) {
  mp_limb_t spare = 0;
  return from_limbs(counters.limbs_at(index, spare));
}

}  // namespace

Counters Adder::sum(std::span<const Term> terms) {
  bound_ = 0;
  for (const Term& term : terms)
    mpz_addmul(bound_.get_mpz_t(), term.block->most.get_mpz_t(), term.multiplier->get_mpz_t());
  const Counters total = zeros_in(total_space_, Counters::width_for(bound_), terms[0].block->counters.size);
  if (total.is_wide()) {
    for (const Term& term : terms) add_wide(total, term);
  } else {
    add_words(total, terms);
  }
  return total;
}

void Adder::add_words(Counters total, std::span<const Term> terms) {
  // Narrow counters are the fastest to gather, so terms are added at their own width for as long as they fit.
  Counters partial;
  std::uint64_t factor = 0;
  std::uint64_t room = 0;
  for (const Term& term : terms) {
    const Counters& counters = term.block->counters;
    const std::uint64_t multiplier = term.multiplier->get_ui();
    const std::uint64_t most = term.block->most.get_ui();
    if (multiplier == 1 && counters.width == total.width) {
      code_.add_gathered(total, counters, term.gather);
      continue;
    }
    if (counters.width != partial.width || multiplier != factor || most > room) {
      if (factor != 0) code_.add_scaled(total, partial, factor);
      partial = zeros_in(partial_space_, counters.width, counters.size);
      factor = multiplier;
      room = UINT64_MAX >> (64 - 8 * counters.width);
    }
    code_.add_gathered(partial, counters, term.gather);
    room -= most;
  }
  if (factor != 0) code_.add_scaled(total, partial, factor);
}

// No counter overflows into the next, so GMP can treat the whole block as one long number.
void Adder::add_wide(Counters total, const Term& term) {
  const Counters widened = zeros_in(partial_space_, total.width, total.size);
  copy(widened, term.block->counters, term.gather);
  const auto limbs = static_cast<mp_size_t>(total.bytes() / sizeof(mp_limb_t));
  const mpz_srcptr multiplier = term.multiplier->get_mpz_t();
  for (mp_size_t k = 0; k < static_cast<mp_size_t>(mpz_size(multiplier)); ++k) {
    mpn_addmul_1(total.as<mp_limb_t>() + k, widened.as<mp_limb_t>(), limbs - k, mpz_getlimbn(multiplier, k));
  }
}

void Adder::copy(Counters to, Counters from, Gather gather) const {
  if (!to.is_wide() && !from.is_wide() && gather.empty()) return code_.copy(to, from);
  for (std::size_t index = 0; index < to.size; ++index) {
    mp_limb_t spare = 0;
    const std::size_t source = gather.empty() ? index : gather[index / piece_size] ^ index % piece_size;
    const std::span<const mp_limb_t> limbs = from.limbs_at(source, spare);
    if (to.width == 2) {
      to.as<std::uint16_t>()[index] = static_cast<std::uint16_t>(limbs[0]);
    } else if (to.width == 4) {
      to.as<std::uint32_t>()[index] = static_cast<std::uint32_t>(limbs[0]);
    } else {
      const std::size_t length = to.width / sizeof(mp_limb_t);
      for (std::size_t k = 0; k < length; ++k) to.as<mp_limb_t>()[index * length + k] = k < limbs.size() ? limbs[k] : 0;
    }
  }
}

mpz_class Adder::largest(Counters counters) const {
  if (!counters.is_wide()) return code_.largest(counters);
  const std::size_t length = counters.width / sizeof(mp_limb_t);
  const mp_limb_t* limbs = counters.as<mp_limb_t>();
  std::size_t best = 0;
  for (std::size_t index = 1; index < counters.size; ++index) {
    if (mpn_cmp(limbs + index * length, limbs + best * length, static_cast<mp_size_t>(length)) > 0) best = index;
  }
  return value_at(counters, best);
}

Survey Adder::survey(Counters counters, const mpz_class& threshold) const {
  if (!counters.is_wide()) {
    const WordSurvey words = code_.survey(counters, threshold.fits_ulong_p() ? threshold.get_ui() : UINT64_MAX);
    return {words.least, words.most, words.nonzero, words.above,
            (mpz_class(words.high_halves_above) << 32) + words.low_halves_above};
  }
  Survey result{.least = value_at(counters, 0), .most = largest(counters)};
  for (std::size_t index = 0; index < counters.size; ++index) {
    mp_limb_t spare = 0;
    const std::span<const mp_limb_t> limbs = counters.limbs_at(index, spare);
    mpz_t count;
    mpz_roinit_n(count, limbs.data(), std::ssize(limbs));
    if (mpz_cmp(count, result.least.get_mpz_t()) < 0) result.least = mpz_class(count);
    if (mpz_sgn(count) != 0) ++result.nonzero;
    if (mpz_cmp(count, threshold.get_mpz_t()) <= 0) continue;
    ++result.above;
    mpz_add(result.sum_above.get_mpz_t(), result.sum_above.get_mpz_t(), count);
  }
  return result;
}

}  // namespace shuffleproof::sweep
