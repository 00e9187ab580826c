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

  // Narrow counters are the fastest to gather, and multiplying is slow. So terms with the same multiplier are first
  // added at their own width, for as long as they fit.
  Counters partial;
  const mpz_class* factor = nullptr;
  for (const Term& term : terms) {
    const Counters& counters = term.block->counters;
    if (*term.multiplier == 1 && counters.width == total.width) {
      add_gathered(total, counters, term.gather);
      continue;
    }
    bound_ += term.block->most;
    if (counters.width != partial.width || *term.multiplier != *factor || Counters::width_for(bound_) > partial.width) {
      if (factor != nullptr) add_scaled(total, partial, *factor);
      partial = zeros_in(partial_space_, counters.width, counters.size);
      factor = term.multiplier;
      bound_ = term.block->most;
    }
    add_gathered(partial, counters, term.gather);
  }
  if (factor != nullptr) add_scaled(total, partial, *factor);
  return total;
}

void Adder::add_gathered(Counters sum, Counters term, Gather gather) const {
  if (!sum.is_wide()) return code_.add_gathered(sum, term, gather);
  // No counter overflows into the next, so GMP can treat a whole block as one long number.
  const std::size_t length = sum.width / sizeof(mp_limb_t);
  auto* to = sum.as<mp_limb_t>();
  if (gather.empty()) mpn_add_n(to, to, term.as<mp_limb_t>(), static_cast<mp_size_t>(length * sum.size));
  for (const std::size_t source : gather) {
    for (std::size_t lane = 0; lane < piece_size; ++lane, to += length) {
      const mp_limb_t* from = term.as<mp_limb_t>() + (source ^ lane) * length;
      if (length == 2) {  // too short to be worth a call
        to[1] += from[1] + (__builtin_add_overflow(to[0], from[0], &to[0]) ? 1 : 0);
      } else {
        mpn_add_n(to, to, from, static_cast<mp_size_t>(length));
      }
    }
  }
}

void Adder::add_scaled(Counters sum, Counters term, const mpz_class& factor) {
  if (!sum.is_wide()) return code_.add_scaled(sum, term, factor.get_ui());
  if (term.width < sum.width) {
    const Counters widened = zeros_in(widened_space_, sum.width, sum.size);
    copy(widened, term);
    term = widened;
  }
  const auto limbs = static_cast<mp_size_t>(sum.bytes() / sizeof(mp_limb_t));
  for (mp_size_t k = 0; k < static_cast<mp_size_t>(mpz_size(factor.get_mpz_t())); ++k) {
    mpn_addmul_1(sum.as<mp_limb_t>() + k, term.as<mp_limb_t>(), limbs - k, mpz_getlimbn(factor.get_mpz_t(), k));
  }
}

void Adder::copy(Counters to, Counters from) const {
  if (to.width == from.width) {
    std::memcpy(to.data, from.data, to.bytes());
    return;
  }
  if (!to.is_wide() && !from.is_wide()) return code_.copy(to, from);
  for (std::size_t index = 0; index < to.size; ++index) {
    mp_limb_t spare = 0;
    const std::span<const mp_limb_t> limbs = from.limbs_at(index, spare);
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
