#include "support/files.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "support/errors.hpp"
#include "support/numbers.hpp"
#include "support/unicode.hpp"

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
    throw Undecided(Problem{.source = path,
                            .cause = "it is larger than the limit of " + readable_bytes(most_bytes),
                            .remedy = "is it the right file?"});
  }
  if (!file.eof()) {
    throw InputError(fmt::format("cannot read {}: {}", printable(path), std::strerror(errno)), "check the path");
  }
  return bytes;
}

bool is_same_file(const std::string& one, const std::string& other) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (fs::exists(one, ignored)) return fs::is_regular_file(one, ignored) && fs::equivalent(one, other, ignored);
  const auto resolved = [&](const std::string& path) {
    // Writing follows a link to a file that is not there yet, and weakly_canonical does not.
    constexpr int most_links = 40;
    fs::path target = fs::absolute(path, ignored);
    for (int links = 0; links < most_links && fs::is_symlink(target, ignored); ++links)
      target = target.parent_path() / fs::read_symlink(target, ignored);
    return fs::weakly_canonical(target, ignored);
  };
  return !resolved(one).empty() && resolved(one) == resolved(other);
}

std::string extension_of(std::string_view path) {
  const std::size_t dot = path.find_last_of("./");
  return dot != std::string_view::npos && path[dot] == '.' ? in_lower_case(path.substr(dot)) : "";
}

bool is_folder(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

}  // namespace shuffleproof
