// A saved proof, and its JSON. docs/certificates.md specifies the format.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "languages/shuffle.hpp"
#include "proofs/kernel/proof.hpp"

namespace shuffleproof {

// The two sides of a divisibility claim, as the user wrote them.
struct Sides {
  std::string divisor;
  std::string dividend;
};

struct Certificate {
  std::variant<Source, Sides> subject;
  Notes notes;  // its subject and warnings are saved for the reader; a checker works them out again
  kernel::Proof proof;
  std::vector<std::string> assumes;  // likewise for the reader
};

// JSON that is not a certificate.
struct MalformedCertificate : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// One certificate is written as an object, and several as an array.
std::string to_json(std::span<const Certificate> certificates);

// Returns at least one. Throws InputError for text that is not JSON or is of a later version, Undecided past a
// limit, and MalformedCertificate.
std::vector<Certificate> parse_certificates(std::string_view name, std::string_view text);

// "n-1", "n", "5"
std::string to_text(const kernel::Factor& factor);

}  // namespace shuffleproof
