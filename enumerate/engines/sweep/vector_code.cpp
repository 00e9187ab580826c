// Highway compiles this file once for each instruction set.
#include "enumerate/engines/sweep/vector_code.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#define HWY_DISABLED_TARGETS HWY_SSSE3
#define HWY_IS_DEBUG_BUILD 0  // its assertions would need its shared library
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "enumerate/engines/sweep/vector_code.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shuffleproof::sweep::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class Visitor>
HWY_INLINE auto with_words(Counters counters, Visitor visit) {
  if (counters.width == 2) return visit(counters.as<std::uint16_t>());
  if (counters.width == 4) return visit(counters.as<std::uint32_t>());
  return visit(counters.as<std::uint64_t>());
}

template <class Word>
void gather_plainly(Word* HWY_RESTRICT sum, const Word* HWY_RESTRICT term, Gather gather) {
  for (const std::size_t source : gather) {
    for (std::size_t lane = 0; lane < piece_size; ++lane) *sum++ += term[source ^ lane];
  }
}

// The low bits of an index flip lanes within a vector, by a byte shuffle. The other bits choose the vector.
template <class Word>
void gather_vectors(Word* HWY_RESTRICT sum, const Word* HWY_RESTRICT term, Gather gather, const std::byte* next_term) {
#if HWY_TARGET == HWY_SCALAR
  __builtin_prefetch(next_term);
  gather_plainly(sum, term, gather);
#else
  constexpr std::size_t lanes = 16 / sizeof(Word);
  alignas(16) static constexpr auto flips = [] {
    std::array<std::uint8_t, 16 * lanes> bytes{};
    for (std::size_t k = 0; k < bytes.size(); ++k) bytes[k] = static_cast<std::uint8_t>(k % 16 ^ k / 16 * sizeof(Word));
    return bytes;
  }();
  const hn::Full128<Word> words;
  const hn::Full128<std::uint8_t> bytes;
  const auto add_piece = [&](std::size_t source) HWY_ATTR {
    const auto flip = hn::Load(bytes, &flips[source % lanes * 16]);
    for (std::size_t first = 0; first < piece_size; first += lanes, sum += lanes) {
      const auto piece = hn::BitCast(bytes, hn::LoadU(words, term + (source / lanes * lanes ^ first)));
      hn::StoreU(hn::Add(hn::LoadU(words, sum), hn::BitCast(words, hn::TableLookupBytes(piece, flip))), words, sum);
    }
  };
  constexpr std::size_t line = 64;
  constexpr std::size_t pieces_in_line = line / (piece_size * sizeof(Word));
  std::size_t piece = 0;
  for (; piece + pieces_in_line <= gather.size(); piece += pieces_in_line, next_term += line) {
    __builtin_prefetch(next_term);
    for (std::size_t k = 0; k < pieces_in_line; ++k) add_piece(gather[piece + k]);
  }
  for (; piece < gather.size(); ++piece) add_piece(gather[piece]);
#endif
}

template <bool shuffles_bytes>
void add_gathered(Counters sum, Counters term, Gather gather, const std::byte* next_term) {
  with_words(sum, [&]<class Word>(Word* HWY_RESTRICT to) HWY_ATTR {
    const Word* HWY_RESTRICT from = term.as<Word>();
    if (gather.empty()) {
      for (std::size_t k = 0, size = sum.size; k < size; ++k) to[k] += from[k];
    } else if (shuffles_bytes) {
      gather_vectors(to, from, gather, next_term);
    } else {
      gather_plainly(to, from, gather);
    }
  });
}

void add_scaled(Counters sum, Counters term, std::uint64_t factor) {
  with_words(sum, [&]<class Sum>(Sum* HWY_RESTRICT to) HWY_ATTR {
    with_words(term, [&](const auto* HWY_RESTRICT from) HWY_ATTR {
      const auto scale = static_cast<Sum>(factor);
      for (std::size_t k = 0, size = sum.size; k < size; ++k) to[k] += static_cast<Sum>(from[k] * scale);
    });
  });
}

void copy(Counters to, Counters from) {
  with_words(to, [&]<class Word>(Word* HWY_RESTRICT target) HWY_ATTR {
    with_words(from, [&](const auto* HWY_RESTRICT source) HWY_ATTR {
      for (std::size_t k = 0, size = to.size; k < size; ++k) target[k] = static_cast<Word>(source[k]);
    });
  });
}

std::uint64_t largest(Counters counters) {
  return with_words(counters, [&]<class Word>(const Word* words) HWY_ATTR -> std::uint64_t {
    Word most = 0;
    for (std::size_t k = 0; k < counters.size; ++k) most = std::max(most, words[k]);
    return most;
  });
}

WordSurvey survey(Counters counters, std::uint64_t threshold) {
  return with_words(counters, [&]<class Word>(const Word* words) HWY_ATTR {
    // A block has fewer than 2^16 counters, so these sums fit.
    using Sum = std::conditional_t<sizeof(Word) == 2, std::uint32_t, std::uint64_t>;
    const auto bar = static_cast<Word>(std::min<std::uint64_t>(threshold, std::numeric_limits<Word>::max()));
    // Separate loops without branches, or GCC 12 does not vectorise them. The block is in the cache by now.
    const std::size_t size = counters.size;
    Word least = std::numeric_limits<Word>::max();
    for (std::size_t k = 0; k < size; ++k) least = std::min(least, words[k]);
    const std::uint64_t most = largest(counters);
    Word nonzero = 0;
    for (std::size_t k = 0; k < size; ++k) nonzero += static_cast<Word>(words[k] != 0);
    Word above = 0;
    Sum low = 0;
    Sum high = 0;
    for (std::size_t k = 0; k < size; ++k) {
      const auto is_above = static_cast<Word>(words[k] > bar);
      const auto if_above = static_cast<Word>(words[k] & (0 - is_above));
      above += is_above;
      low += static_cast<std::uint32_t>(if_above);
      if constexpr (sizeof(Word) == 8) high += if_above >> 32;
    }
    return WordSurvey{least, most, nonzero, above, low, high};
  });
}

template <bool shuffles_bytes>
constexpr VectorCode code{{}, add_gathered<shuffles_bytes>, add_scaled, copy, largest, survey};

}  // namespace shuffleproof::sweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shuffleproof::sweep {

// Highway's own dispatch lives in its shared library, which spends 3 ms timing the processor whenever it is loaded:
// longer than most commands take. So the compiler's test of the processor chooses instead.
std::span<const VectorCode> vector_codes() {
  static const std::vector<VectorCode> codes = [] {
    std::vector<VectorCode> found;
    const auto offer = [&](std::string_view name, const VectorCode* code, bool is_supported) {
      if (code != nullptr && is_supported) found.emplace_back(*code).name = name;
    };
#if HWY_ARCH_X86
    const bool has_avx2 =
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
    offer("AVX-512", HWY_CHOOSE_AVX3(code<true>),
          has_avx2 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
              __builtin_cpu_supports("avx512dq"));
    offer("AVX2", HWY_CHOOSE_AVX2(code<true>), has_avx2);
    offer("SSE4", HWY_CHOOSE_SSE4(code<true>), __builtin_cpu_supports("sse4.2"));
#endif
    offer("baseline", &HWY_STATIC_DISPATCH(code<true>), true);
    offer("plain", &HWY_STATIC_DISPATCH(code<false>), true);
    return found;
  }();
  return codes;
}

}  // namespace shuffleproof::sweep
#endif
