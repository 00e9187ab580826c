// Short ways to hand the kernel a step, and to learn which premise it refuses.
#pragma once

#include "proofs/subject.hpp"
#include "tests/proofs/programs.hpp"

namespace shuffleproof::testing {

using namespace kernel;
using enum Outcome;
using enum Premise;
using Refusal = std::optional<Premise>;

inline constexpr Refusal accepted;
inline constexpr Factor n_less_1{true, -1};
inline constexpr Factor n_itself{true, 0};

inline Refusal refusal(Subject subject, const Proof& proof) {
  const auto result = check(std::move(subject), proof);
  if (const auto* rejection = std::get_if<Rejection>(&result)) return rejection->premise;
  return accepted;
}

inline Proof one_step(Outcome outcome, const SizeRange& sizes, const Rule& rule) {
  return {{{outcome, sizes}}, {{{outcome, sizes}, rule}}};
}

inline Refusal refusal(const std::string& program, const Proof& proof, const ShuffleOptions& options = {}) {
  Notes notes;
  return refusal(subject_of(*shuffle_of(program, options), Effort::full, notes), proof);
}

inline Refusal step(const std::string& program, Outcome outcome, const char* sizes, const Rule& rule,
                    const ShuffleOptions& options = {}) {
  return refusal(program, one_step(outcome, parse_sizes(sizes), rule), options);
}

inline Refusal step(const char* divisor, const char* dividend, Outcome outcome, const char* sizes, const Rule& rule) {
  return refusal(subject_of(Sides{divisor, dividend}), one_step(outcome, parse_sizes(sizes), rule));
}

}  // namespace shuffleproof::testing
