#include "grading/gathering.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <utility>

#include "grading/limits.hpp"
#include "languages/file_tree.hpp"
#include "languages/table.hpp"
#include "support/deadline.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof::grading {
namespace {

constexpr const char* is_link = "is a link or a device";
constexpr const char* hand_in_the_file = "hand in the file itself";
constexpr const char* hand_in_less = "hand in the source files alone";

}  // namespace

void Gatherer::add_from_disk(const std::string& disk_path, const std::string& path) {
  namespace fs = std::filesystem;
  count_entry();
  std::error_code error;
  const fs::file_type type = fs::symlink_status(disk_path, error).type();
  if (type == fs::file_type::directory) return add_folder(disk_path, path);
  if (!error && type != fs::file_type::regular) return refuse(path, Verdict::error, is_link, hand_in_the_file);
  std::ifstream file(disk_path, std::ios::binary);
  if (!file) return refuse(path, Verdict::undecided, fmt::format("cannot be read ({})", std::strerror(errno)), "");
  if (is_archive(path)) return add_archive(*open_archive_file(disk_path), path, 1);
  const std::size_t size = fs::file_size(disk_path, error);
  const ReadUpTo read = [&](std::size_t most_bytes) {
    std::string bytes(std::min(size, most_bytes), '\0');
    if (!file.read(bytes.data(), std::ssize(bytes))) throw Undecided(fmt::format("reading {} failed", path));
    return bytes;
  };
  add_file(path, read, 0);
}

void Gatherer::add_member(ArchiveReader& reader, const ArchiveMember& member, int depth) {
  count_entry();
  if (member.type == EntryType::folder || passes_over(member.path)) return;
  if (member.type != EntryType::file) return refuse(member.path, Verdict::error, is_link, hand_in_the_file);
  add_file(
      member.path, [&](std::size_t most_bytes) { return reader.read(most_bytes); }, depth);
}

std::vector<GatheredFile> Gatherer::finish() && {
  if (files_.empty()) {
    for (const std::string& path : clutter_) files_.push_back({path});
  }
  std::ranges::stable_sort(files_, {}, &GatheredFile::path);
  return std::move(files_);
}

// The first part of a path is the submission's own name, which the roster has accepted.
bool Gatherer::passes_over(const std::string& path) {
  for (std::size_t slash = path.find('/'); slash != std::string::npos;) {
    const std::size_t start = slash + 1;
    slash = path.find('/', start);
    if (!is_clutter(std::string_view(path).substr(start, slash - start))) continue;
    clutter_.insert(path.substr(0, slash));
    return true;
  }
  return false;
}

void Gatherer::count_entry() {
  poll_deadline();
  if (++entries_ > limits::submission_entries)
    throw Undecided(fmt::format("it holds more than {} files", with_commas(limits::submission_entries)), hand_in_less);
}

void Gatherer::add_folder(const std::string& disk_path, const std::string& path) {
  std::error_code error;
  for (std::filesystem::directory_iterator entry(disk_path, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string inner = fmt::format("{}/{}", path, entry->path().filename().string());
    if (!passes_over(inner)) add_from_disk(entry->path(), inner);
  }
  if (error) refuse(path, Verdict::undecided, fmt::format("cannot be read ({})", error.message()), "");
}

void Gatherer::add_file(const std::string& path, const ReadUpTo& read, int depth) {
  const bool is_packed = is_archive(path);
  const bool is_code = role_of(path) == FileRole::program || role_of(path) == FileRole::header;
  if (is_packed && depth >= limits::archive_depth)
    return refuse(path, Verdict::undecided, fmt::format("lies inside {} other archives", depth), hand_in_less);

  const std::size_t most_bytes = is_packed ? limits::inner_archive_bytes
                                 : is_code ? limits::source_bytes
                                           : limits::included_file_bytes;
  std::string bytes = read(most_bytes + 1);
  bytes_ += bytes.size();
  if (bytes_ > limits::submission_bytes)
    throw Undecided(fmt::format("it holds more than {}", readable_bytes(limits::submission_bytes)), hand_in_less);

  const bool fits = bytes.size() <= most_bytes;
  if (!fits && (is_packed || is_code))
    return refuse(path, Verdict::undecided, "is larger than " + readable_bytes(most_bytes), hand_in_less);
  if (is_packed) return add_archive(*open_archive_bytes(bytes), path, depth + 1);
  std::string text = decoded_text(std::move(bytes));
  const bool is_kept = is_code || (fits && text.find('\0') == std::string::npos);
  files_.push_back({path, is_kept ? std::optional(std::move(text)) : std::nullopt});
}

void Gatherer::add_archive(ArchiveReader& reader, const std::string& path, int depth) {
  const std::size_t earlier_files = files_.size();
  while (const std::optional<ArchiveMember> member = reader.next()) {
    if (!member->path.empty()) add_member(reader, {fmt::format("{}/{}", path, member->path), member->type}, depth);
  }
  if (reader.failure() == ArchiveReader::Failure::none) return;
  // What came before the failure may be just the starter code, or half of a file.
  files_.resize(earlier_files);
  refuse(path, Verdict::error, std::string(in_words(reader.failure())),
         "pack the source files into a new zip without a password, and hand that in");
}

void Gatherer::refuse(const std::string& path, Verdict verdict, std::string cause, std::string remedy) {
  files_.push_back({.path = path, .setback = {{verdict, {.cause = std::move(cause), .remedy = std::move(remedy)}}}});
}

std::string_view in_words(ArchiveReader::Failure failure) {
  return failure == ArchiveReader::Failure::encrypted ? "is locked with a password" : "is damaged or is no archive";
}

}  // namespace shuffleproof::grading
