// A saved proof, and its JSON. docs/certificates.md specifies the format.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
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
  std::map<std::string, mpz_class> constants;  // by their names in lower case
  bool primes_only = false;
};

inline constexpr std::int64_t certificate_version = 2;  // that is written; every earlier one is read too

struct Certificate {
  std::variant<Source, Sides> subject;
  Notes notes;  // its subject, call and warnings are for the reader; a checker works them out again
  kernel::Proof proof;
  std::vector<std::string> assumes;    // likewise for the reader
  std::optional<mpq_class> allowance;  // from version 2: at least the ratio of Theorem::assumptions, if that is above 1
  std::int64_t version = certificate_version;
};

// JSON that is not a certificate.
struct MalformedCertificate : Error {
  using Error::Error;
};

// One certificate is written as an object, and several as an array.
std::string to_json(std::span<const Certificate> certificates);

// Returns at least one. Throws InputError for text that is not JSON or is of a later version, Undecided past a
// limit, and MalformedCertificate.
std::vector<Certificate> parse_certificates(std::string_view name, std::string_view text);

// "n-1", "n", "5"
std::string to_text(const kernel::Factor& factor);

}  // namespace shuffleproof
