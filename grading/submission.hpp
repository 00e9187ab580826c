// All that one student handed in, as a tree of files for the front ends to read.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grading/gathering.hpp"
#include "languages/file_tree.hpp"

namespace shuffleproof::grading {

struct HandedInFile {
  std::string listed;              // where a teacher finds it: "name_1234_56789_mix.c.txt", "work.zip/mix.c"
  std::string path;                // in the tree, under the name that the student's other files know it by: "mix.c"
  std::optional<Setback> setback;  // why it was not read
};

struct Submission {
  std::vector<HandedInFile> files;
  std::shared_ptr<const FileTree> tree;  // of those that were read

  // The first part of each path is the name of an entry of the class.
  static Submission of(std::vector<GatheredFile> gathered);

  // Empty unless the file is in the tree.
  std::string text_of(const std::string& path) const;
};

}  // namespace shuffleproof::grading
