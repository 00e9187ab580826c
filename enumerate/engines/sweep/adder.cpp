#include "enumerate/engines/sweep/adder.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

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

// Counters of a few limbs are too short to be worth a call of GMP each, and several terms can share one carry.
template <std::size_t count>
void add_wide(Counters sum, std::span<const Term, count> terms, auto limbs_of_counter) {
  auto* to = sum.as<mp_limb_t>();
  const auto add_piece = [&]<std::size_t... k>(std::size_t piece, std::index_sequence<k...>) {
    const std::size_t length = limbs_of_counter;
    const std::array limbs{terms[k].block->counters.template as<const mp_limb_t>()...};
    const std::array sources{(terms[k].gather.empty() ? piece * piece_size : terms[k].gather[piece])...};
    for (std::size_t lane = 0; lane < piece_size; ++lane, to += length) {
      const std::array from{(limbs[k] + (sources[k] ^ lane) * length)...};
      mp_limb_t carry = 0;
#pragma GCC unroll 5
      for (std::size_t limb = 0; limb < length; ++limb) {
        mp_limb_t low = to[limb];
        mp_limb_t high = 0;
        ((high += __builtin_add_overflow(low, from[k][limb], &low) ? 1 : 0), ...);
        carry = high + (__builtin_add_overflow(low, carry, &to[limb]) ? 1 : 0);
      }
    }
  };
  for (std::size_t piece = 0; piece < sum.size / piece_size; ++piece)
    add_piece(piece, std::make_index_sequence<count>());
}

// The compiler does far better if it knows the length.
template <std::size_t count, std::size_t known = 2>
void add_wide(Counters sum, std::span<const Term, count> terms) {
  constexpr std::size_t longest_known = 5;
  const std::size_t length = sum.width / sizeof(mp_limb_t);
  if constexpr (known > longest_known) {
    add_wide(sum, terms, length);
  } else if (length == known) {
    add_wide(sum, terms, std::integral_constant<std::size_t, known>());
  } else {
    add_wide<count, known + 1>(sum, terms);
  }
}

}  // namespace

Counters Adder::sum(std::span<const Term> terms) {
  bound_ = 0;
  for (const Term& term : terms)
    mpz_addmul(bound_.get_mpz_t(), term.block->most.get_mpz_t(), term.multiplier->get_mpz_t());
  const Counters total = zeros_in(total_space_, Counters::width_for(bound_), terms[0].block->counters.size);

  // Narrow counters are the fastest to gather, and multiplying is slow. So terms with the same multiplier are first
  // added at their own width, for as long as they fit.
  while (!terms.empty()) {
    const Term& first = terms[0];
    const std::size_t width = first.block->counters.width;
    std::size_t alike = 1;
    for (bound_ = first.block->most; alike < terms.size(); ++alike) {
      const Term& term = terms[alike];
      bound_ += term.block->most;
      if (term.block->counters.width != width || *term.multiplier != *first.multiplier ||
          Counters::width_for(bound_) > width)
        break;
    }
    if (*first.multiplier == 1 && width == total.width) {
      add_gathered(total, terms.first(alike));
    } else if (alike == 1 && first.gather.empty()) {
      add_scaled(total, first.block->counters, *first.multiplier);
    } else {
      const Counters partial = zeros_in(partial_space_, width, total.size);
      add_gathered(partial, terms.first(alike));
      add_scaled(total, partial, *first.multiplier);
    }
    terms = terms.subspan(alike);
  }
  return total;
}

void Adder::add_gathered(Counters sum, std::span<const Term> terms) const {
  if (!sum.is_wide()) {
    for (std::size_t k = 0; k < terms.size(); ++k) {
      const Term& next = terms[std::min(k + 1, terms.size() - 1)];
      code_.add_gathered(sum, terms[k].block->counters, terms[k].gather, next.block->counters.data);
    }
    return;
  }
  for (; terms.size() >= 4; terms = terms.subspan(4)) add_wide(sum, terms.first<4>());
  for (; !terms.empty(); terms = terms.subspan(1)) add_wide(sum, terms.first<1>());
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
    if (limbs[index * length + length - 1] < limbs[best * length + length - 1]) continue;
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
