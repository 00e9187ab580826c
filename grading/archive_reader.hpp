// Reads a zip or another archive, one member after the other. Nothing is written to disk.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace shuffleproof::grading {

enum class EntryType { file, folder, link_or_device };

struct ArchiveMember {
  std::string path;  // relative, and without "." or ".."; empty for the archive's own root
  EntryType type = EntryType::file;
};

class ArchiveReader {
 public:
  virtual ~ArchiveReader() = default;

  // None at the end, or on a failure.
  virtual std::optional<ArchiveMember> next() = 0;

  // The bytes of the member that `next` gave last, but no more than this. The size that it declares is not trusted.
  virtual std::string read(std::size_t most_bytes) = 0;

  enum class Failure { none, encrypted, damaged };
  virtual Failure failure() const = 0;
};

// Each throws Undecided if the plug-in is not there. The bytes must outlive the reader.
std::unique_ptr<ArchiveReader> open_archive_file(const std::string& path);
std::unique_ptr<ArchiveReader> open_archive_bytes(std::string_view bytes);

// All that the plug-in exports. It reads the file if there is a path, and the bytes otherwise.
extern "C" ArchiveReader* shuffleproof_new_archive_reader(const char* path, const char* bytes, std::size_t size);

}  // namespace shuffleproof::grading
