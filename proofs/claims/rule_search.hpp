// Looks for a rule that settles a claim from some size on. It only proposes: its steps still go to the kernel.
#pragma once

#include <cstdint>
#include <optional>

#include "proofs/kernel/kernel.hpp"

namespace shuffleproof {

struct Proposal {
  kernel::Rule rule;
  std::int64_t first;                   // from here on the rule speaks
  std::optional<std::int64_t> failure;  // the least size from `first` at which it shows the opposite, if there is one
};

// The proposal starts among the sizes, and as early as its rule allows.
std::optional<Proposal> find_rule(const kernel::ArithmeticSubject& subject, kernel::Outcome outcome,
                                  const SizeRange& sizes);

}  // namespace shuffleproof
