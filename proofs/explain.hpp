// Puts proofs and witnesses into words that a student can follow.
#pragma once

#include <cstdint>
#include <string>

#include "proofs/certificate.hpp"
#include "proofs/prover.hpp"
#include "proofs/witness.hpp"

namespace shuffleproof {

struct Explanation {
  std::string reason;           // one sentence
  std::string argument;         // a paragraph; empty if the reason says it all
  bool is_of_one_size = false;  // the reason holds only at the size of its step, which it does not name
};

Explanation explain(const ProvedStep& proved, const kernel::ShuffleSubject& subject, const Source& source);

// Nothing is added for an empty sentence.
void add_sentence(std::string& paragraph, const std::string& sentence);

std::string witness_in_words(const Counts& counts);
std::string bias_in_words(const Counts& counts);
std::string bias_in_words(const PositionBias& bias);

// The bits of seed that it takes to tell so many outcomes apart.
std::int64_t seed_bits_for(const mpz_class& outcomes);

}  // namespace shuffleproof
