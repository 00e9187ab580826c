// Gathers into memory what one student handed in: files, folders, and archives within archives.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grading/archive_reader.hpp"
#include "support/errors.hpp"

namespace shuffleproof::grading {

struct GatheredFile {
  std::string path;                 // an archive counts as a folder: "work.zip/src/mix.c"
  std::optional<std::string> text;  // if it is code, or small enough to be something that code includes
  std::optional<Setback> setback;   // why code, or what may hold code, was not read
};

// Leaves out clutter, and follows no link. Each call throws Undecided past a limit on the whole submission.
class Gatherer {
 public:
  void add_from_disk(const std::string& disk_path, const std::string& path);

  // The member must be the one that the reader gave last. Its path is taken as it stands.
  void add_member(ArchiveReader& reader, const ArchiveMember& member, int depth = 0);

  // In order of path. If there is nothing but clutter, that is named, so that a student can be told what arrived.
  std::vector<GatheredFile> finish() &&;

 private:
  using ReadUpTo = std::function<std::string(std::size_t most_bytes)>;

  bool passes_over(const std::string& path);
  void count_entry();
  void add_folder(const std::string& disk_path, const std::string& path);
  void add_file(const std::string& path, const ReadUpTo& read, int depth);
  void add_archive(ArchiveReader& reader, const std::string& path, int depth);
  void refuse(const std::string& path, Verdict verdict, std::string cause, std::string remedy);

  std::vector<GatheredFile> files_;
  std::set<std::string> clutter_;
  std::size_t entries_ = 0;
  std::size_t bytes_ = 0;
};

// "is damaged, or is no archive", to follow the name of an archive that has failed.
std::string_view in_words(ArchiveReader::Failure failure);

}  // namespace shuffleproof::grading
