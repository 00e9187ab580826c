#include "support/files.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "support/errors.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {

std::string read_file(const std::string& path, std::size_t most_bytes) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 14> piece{};
  while (file && bytes.size() <= most_bytes) {
    file.read(piece.data(), piece.size());
    bytes.append(piece.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (bytes.size() > most_bytes) {
    throw Undecided(
        fmt::format("{} is larger than the limit of {}; is it the right file?", path, readable_bytes(most_bytes)));
  }
  if (!file.eof()) throw InputError(fmt::format("cannot read {}: {}; check the path", path, std::strerror(errno)));
  return bytes;
}

bool is_same_file(const std::string& one, const std::string& other) {
  struct stat first {};
  struct stat second {};
  return stat(one.c_str(), &first) == 0 && stat(other.c_str(), &second) == 0 && S_ISREG(first.st_mode) &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool is_folder(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

}  // namespace shuffleproof
