#include "cli/certificate_file.hpp"

#include <cstdio>

namespace shuffleproof {

CertificateFile::CertificateFile(const Invocation& invocation) {
  if (!invocation.certificate_path.empty()) file_.emplace(invocation.certificate_path);
}

void CertificateFile::save(std::span<const Certificate> certificates) {
  if (!file_) return;
  if (certificates.empty()) {
    std::fputs("shuffleproof: nothing was proved, so no certificate is saved\n", stderr);
    return;
  }
  file_->write(to_json(certificates));
  file_->finish();
}

}  // namespace shuffleproof
