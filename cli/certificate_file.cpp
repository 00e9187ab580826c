#include "cli/certificate_file.hpp"

#include "report/result.hpp"

namespace shuffleproof {

CertificateFile::CertificateFile(const Invocation& invocation) {
  if (!invocation.certificate_path.empty()) file_.emplace(invocation.certificate_path);
}

void CertificateFile::save(std::span<const Certificate> certificates) {
  if (!file_) return;
  if (certificates.empty()) {
    complain("nothing was proved, so no certificate is saved");
    return;
  }
  file_->write(to_json(certificates));
  file_->finish();
}

}  // namespace shuffleproof
