// The entries of a class, in a folder or in one archive. Only their names are held, and their files are read on demand.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "grading/archive_reader.hpp"
#include "grading/submission.hpp"

namespace shuffleproof::grading {

class Roster {
 public:
  // One entry for each file, folder or archive directly in it, but for clutter and the files on disk that are
  // `left_out`. Throws InputError if it cannot be read.
  static Roster of_class(const std::string& path, const std::vector<std::string>& left_out);

  // The folder, archive or file is itself the only entry. Throws as of_class does.
  static Roster of_one(const std::string& path);

  std::size_t size() const { return entries_.size(); }
  const std::string& name(std::size_t index) const { return entries_[index].name; }

  // With the entries that an export shows to be the same student's. Quickest in ascending order of index. Throws
  // Undecided past a limit.
  Submission read(std::size_t index);

 private:
  struct Entry {
    std::string name;
    std::string disk_path;  // unless the class is an archive
    std::size_t first_member = 0;
    std::size_t last_member = 0;
    std::vector<std::size_t> companions;  // all of this student's entries
  };

  void list_archive();
  void find_companions();
  void gather_members(const Entry& entry, Gatherer& gatherer);

  std::vector<Entry> entries_;

  // For a class that is an archive.
  std::string archive_path_;
  std::string wrapper_;  // the one folder that all its members lie in, if any, with its '/'
  std::unique_ptr<ArchiveReader> reader_;
  std::size_t next_member_ = 0;
};

}  // namespace shuffleproof::grading
