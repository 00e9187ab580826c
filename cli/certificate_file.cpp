#include "cli/certificate_file.hpp"

#include <sys/stat.h>

#include <cstdio>

#include "support/errors.hpp"

namespace shuffleproof {
namespace {

bool same_file(const std::string& one, const std::string& other) {
  struct stat first {};
  struct stat second {};
  return stat(one.c_str(), &first) == 0 && stat(other.c_str(), &second) == 0 && S_ISREG(first.st_mode) &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

}  // namespace

CertificateFile::CertificateFile(const Invocation& invocation) {
  const std::string& path = invocation.certificate_path;
  if (path.empty()) return;
  bool taken = path == invocation.output_path || same_file(path, invocation.output_path);
  for (const ShuffleArgument& argument : invocation.shuffles)
    taken |= !argument.program && same_file(path, argument.name);
  if (taken) throw InputError(fmt::format("--certificate {}: this command already uses that file; name another", path));
  file_.emplace(path);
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
