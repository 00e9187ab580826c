// The files that a source may read. Nothing outside them can be reached, and no answer tells whether it exists.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shuffleproof {

// Paths are relative to the root, with '/' between their parts.
class FileTree {
 public:
  virtual ~FileTree() = default;

  // What is in a folder on disk or below it. A symbolic link is followed only if it leads to a file inside.
  static std::shared_ptr<const FileTree> of_folder(const std::string& root);

  // The bytes of each file, by its path.
  static std::shared_ptr<const FileTree> of_files(std::map<std::string, std::string> files);

  // In order of path, without clutter or links. The folder of a file that is named may be somebody's whole home, so
  // on disk no further folder is opened after so many entries, from the root down.
  std::vector<std::string> paths(std::size_t most_entries = 10'000) const { return listed(most_entries); }

  // The one spelling of a path that may hold ".." or a link. None if it does not lead to a file of the tree.
  virtual std::optional<std::string> find(std::string_view path) const = 0;

  // As decoded_text gives it. None if `find` gives none, or the file cannot be read or has more than most_bytes.
  std::optional<std::string> read(std::string_view path, std::size_t most_bytes) const;

  // The absolute path of the root; none for files in memory.
  virtual std::optional<std::string> folder() const { return std::nullopt; }

 private:
  virtual std::vector<std::string> listed(std::size_t most_entries) const = 0;
  virtual std::optional<std::string> bytes_of(const std::string& found_path, std::size_t most_bytes) const = 0;
};

// Where the file of a source lies among the files that it may read.
struct FileLocation {
  std::shared_ptr<const FileTree> tree;
  std::string path;

  // If so, the tree is all that one person handed in. If not, it is just the folder of a file that was named.
  bool is_whole_submission = false;

  // In the tree of its own folder.
  static FileLocation on_disk(const std::string& path);

  // The path of a name that is relative to the file's own folder.
  std::string beside(std::string_view name) const;
};

// Whether a file or folder of this name is left by a tool and holds nobody's own code, as .git and node_modules are.
bool is_clutter(std::string_view name);

// UTF-16 with its byte order mark, which Visual Studio and Notepad write, becomes UTF-8, and a carriage return that
// ends a line by itself, as on old Macs, becomes a newline. Other bytes stay as they are.
std::string decoded_text(std::string bytes);

}  // namespace shuffleproof
