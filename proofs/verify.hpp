// Checks saved proofs again, from the text that they carry.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "proofs/certificate.hpp"
#include "proofs/kernel/kernel.hpp"

namespace shuffleproof {

enum class Validity { valid, invalid, undecided, error };
inline constexpr std::array<std::string_view, 4> validity_names{"valid", "invalid", "undecided", "error"};

struct VerifyResult {
  std::string file;
  Validity validity = Validity::error;
  std::string reason;  // the statement that was established, or why none was

  std::optional<Problem> problem;  // that kept it from being checked

  // For a valid certificate alone.
  std::optional<kernel::Theorem> theorem;
  std::variant<Source, Sides> subject;
  std::vector<std::string> options;  // as they would be typed
  Notes notes;                       // as the front end gives them now, with the assumptions of the theorem
};

// A result for each certificate in the text or file, and at least one. Errors and limits become results too.
std::vector<VerifyResult> verify_text(const std::string& file, std::string_view text);
std::vector<VerifyResult> verify_file(const std::string& path, std::uint64_t memory_bytes = UINT64_MAX);

}  // namespace shuffleproof
