#include "languages/file_tree.hpp"

#include <iconv.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <utility>

#include "support/errors.hpp"
#include "support/files.hpp"

namespace shuffleproof {
namespace {

namespace fs = std::filesystem;

class FolderTree final : public FileTree {
 public:
  explicit FolderTree(const std::string& root) {
    std::error_code ignored;
    root_ = (fs::weakly_canonical(fs::absolute(root.empty() ? "." : root, ignored), ignored) / "").string();
  }

  std::vector<std::string> listed(std::size_t most_entries) const override {
    std::vector<std::string> files;
    std::size_t seen = 0;
    for (std::deque<std::string> folders{root_}; !folders.empty() && seen < most_entries; folders.pop_front()) {
      std::error_code error;
      std::vector<fs::directory_entry> entries;
      for (fs::directory_iterator entry(folders.front(), error); !error && entry != fs::directory_iterator();
           entry.increment(error)) {
        if (!is_clutter(entry->path().filename().string())) entries.push_back(*entry);
      }
      std::sort(entries.begin(), entries.end());
      seen += entries.size();
      for (const fs::directory_entry& entry : entries) {
        if (entry.is_symlink(error)) continue;
        if (entry.is_directory(error)) folders.push_back(entry.path());
        if (entry.is_regular_file(error)) files.push_back(entry.path().string().substr(root_.size()));
      }
    }
    std::ranges::sort(files);
    return files;
  }

  std::optional<std::string> find(std::string_view path) const override {
    // Were "../other/../own/file" followed on disk, it would tell whether "other" exists.
    const fs::path inside = fs::path(path).lexically_normal();
    if (inside.empty() || inside.is_absolute() || *inside.begin() == "..") return std::nullopt;
    std::error_code ignored;
    const std::string target = fs::canonical(root_ / inside, ignored);
    if (!target.starts_with(root_) || !fs::is_regular_file(target, ignored)) return std::nullopt;
    return target.substr(root_.size());
  }

  std::optional<std::string> folder() const override { return fs::path(root_).parent_path(); }

 private:
  std::optional<std::string> bytes_of(const std::string& found_path, std::size_t most_bytes) const override {
    std::optional<std::string> bytes;
    on_the_side([&] { bytes = read_file(root_ + found_path, most_bytes); });
    return bytes;
  }

  std::string root_;  // ends in '/'
};

class MemoryTree final : public FileTree {
 public:
  explicit MemoryTree(std::map<std::string, std::string> files) : files_(std::move(files)) {}

  std::vector<std::string> listed(std::size_t /*most_entries*/) const override {
    std::vector<std::string> found;
    for (const auto& file : files_) {
      const fs::path path = file.first;
      if (std::none_of(path.begin(), path.end(), [](const fs::path& part) { return is_clutter(part.string()); }))
        found.push_back(file.first);
    }
    return found;
  }

  std::optional<std::string> find(std::string_view path) const override {
    const auto file = files_.find(fs::path(path).lexically_normal());
    return file == files_.end() ? std::nullopt : std::optional(file->first);
  }

 private:
  std::optional<std::string> bytes_of(const std::string& found_path, std::size_t most_bytes) const override {
    const std::string& bytes = files_.at(found_path);
    return bytes.size() > most_bytes ? std::nullopt : std::optional(bytes);
  }

  std::map<std::string, std::string> files_;
};

std::string from_utf16(std::string bytes) {
  if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) return bytes;
  std::string text(2 * bytes.size(), '\0');  // two bytes of UTF-16 make at most three of UTF-8
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  // Half of a damaged file must not be judged as if it were the whole.
  return unread == 0 ? text : bytes;
}

}  // namespace

std::shared_ptr<const FileTree> FileTree::of_folder(const std::string& root) {
  return std::make_shared<FolderTree>(root);
}

std::shared_ptr<const FileTree> FileTree::of_files(std::map<std::string, std::string> files) {
  return std::make_shared<MemoryTree>(std::move(files));
}

std::optional<std::string> FileTree::read(std::string_view path, std::size_t most_bytes) const {
  const std::optional<std::string> found = find(path);
  std::optional<std::string> bytes = found ? bytes_of(*found, most_bytes) : std::nullopt;
  return bytes ? std::optional(decoded_text(std::move(*bytes))) : std::nullopt;
}

FileLocation FileLocation::on_disk(const std::string& path) {
  return {FileTree::of_folder(fs::path(path).parent_path()), fs::path(path).filename()};
}

std::string FileLocation::beside(std::string_view name) const { return fs::path(path).parent_path() / name; }

bool is_clutter(std::string_view name) {
  constexpr std::string_view names[] = {"__MACOSX",      "__pycache__", "node_modules", "CMakeFiles",
                                        "site-packages", "Thumbs.db",   "desktop.ini"};
  return name.starts_with('.') || std::ranges::count(names, name) > 0;
}

std::string decoded_text(std::string bytes) {
  std::string text = from_utf16(std::move(bytes));
  for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
  return text;
}

}  // namespace shuffleproof
