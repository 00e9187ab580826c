// Reads the files of the project that a C or C++ file lies in. No other part of this front end reads a user's file.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "languages/c/bundle.hpp"

namespace shuffleproof::c {

class Gatherer {
 public:
  // Reads the source's headers. It must have a location. Throws Undecided if they are too large.
  explicit Gatherer(const Source& source);

  // Reads the project's other sources too, with their headers, from the nearest folder on.
  void add_sources();

  const ProjectFiles& files() const { return files_; }

  // Where the file of this name was found: in the project, and on the disk, if it is there.
  std::string path_of(const std::string& name) const { return origins_.at(name).path; }
  std::vector<std::string> paths_on_disk() const;

 private:
  // The project is the first tree, and each folder of -I is another.
  struct Origin {
    std::size_t tree = 0;
    std::string path;
    auto operator<=>(const Origin&) const = default;
  };

  const std::vector<std::string>& project_paths();
  std::optional<Origin> find_header(const Origin& includer, std::string spelling, bool is_quoted);
  bool is_of_other_program(const std::string& path);
  std::optional<Origin> search_project(const Origin& includer, const std::string& spelling);
  std::optional<std::size_t> read(const Origin& origin);
  std::size_t add(const Origin& origin, const std::string& text);

  std::vector<std::shared_ptr<const FileTree>> trees_;
  std::optional<std::vector<std::string>> project_paths_;  // listed only if need be
  ProjectFiles files_;
  std::map<Origin, std::size_t> indices_;
  std::map<std::string, bool> has_main_;   // by folder
  std::map<std::string, Origin> origins_;  // by name
  std::size_t bytes_ = 0;
  bool is_whole_submission_ = false;
  bool reads_libraries_ = true;  // the project's headers that are named in <>
  bool is_full_ = false;
};

// The paths of the headers that the source includes.
std::vector<std::string> included_files(const Source& source);

}  // namespace shuffleproof::c
