// For tests on generated programs and claims.
#pragma once

#include <optional>
#include <random>
#include <string>
#include <vector>

#include "proofs/verify.hpp"

namespace shuffleproof::testing {

class Picker {
 public:
  std::string operator()(const std::vector<std::string>& choices) { return choices[generator_() % choices.size()]; }
  // The first choice, but for one time in five.
  std::string mostly(const std::vector<std::string>& choices) {
    return generator_() % 5 == 0 ? (*this)(choices) : choices[0];
  }

 private:
  std::mt19937 generator_{1};  // NOLINT(cert-msc32-c): the same programs every time
};

inline bool verifies(const std::optional<Certificate>& certificate) {
  return certificate && verify_text("test", to_json(std::span(&*certificate, 1))).at(0).validity == Validity::valid;
}

}  // namespace shuffleproof::testing
