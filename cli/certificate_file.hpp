// The file that --certificate names.
#pragma once

#include <optional>
#include <span>

#include "cli/invocation.hpp"
#include "proofs/certificate.hpp"

namespace shuffleproof {

// Made before the work, so that a path that cannot be written is refused at once. Does nothing without the option.
class CertificateFile {
 public:
  explicit CertificateFile(const Invocation& invocation);

  // With nothing to save, it says so and leaves any old file alone.
  void save(std::span<const Certificate> certificates);

 private:
  std::optional<Output> file_;
};

}  // namespace shuffleproof
