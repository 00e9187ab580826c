// Why the kernel refuses a proof.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "support/errors.hpp"

namespace shuffleproof::kernel {

// The premise that failed.
enum class Premise {
  // Of any proof
  has_claim,
  claim_derived,
  sizes_valid,
  subject_fits,
  outcome_matches,
  goal_served,
  // Of the rules on a graph
  one_size,
  graph_well_formed,
  no_fault,
  always_ends,
  prime_in_range,
  prime_lacking,
  cards_in_deck,
  chance_as_stated,
  chance_unfair,
  parity_uneven,
  chain_complete,
  branches_merge,
  classes_few,
  share_exceeded,
  running_paths_cancel,
  turns_bounded,
  ties_tell,
  few_cards,
  draw_possible,
  path_faults,
  // Of the rules on loops
  loop_shape,
  range_not_empty,
  index_in_deck,
  bounds_form_chain,
  paths_equally_likely,
  paths_too_few,
  // Of the rules on arithmetic; the first three serve loop-coprime too
  factor_of_factorial,
  coprime_to_polynomial,
  coprime_to_constant,
  claim_shape,
  not_negative,
  value_defined,
  whole_period,
  cycle_begun,
  modulus_suits,
  quotient_whole,
  remainder_small,
  powers_repeat,
  factor_gained,
  floors_suffice,
  exponent_bounded,
};

struct Rejection {
  Premise premise;
  std::string cause;
  std::optional<std::int64_t> size;  // the least n at which a rule that goes through the sizes failed
};

// A limit was met at this size, after all the sizes before it had passed.
struct StoppedAt : Undecided {
  StoppedAt(std::int64_t stopped_size, const std::string& cause) : Undecided(cause), size(stopped_size) {}
  std::int64_t size;
};

// Rules throw their rejections, and the core catches them.
inline void require(bool holds, Premise premise, const char* cause) {
  if (!holds) throw Rejection{premise, cause};
}

}  // namespace shuffleproof::kernel
