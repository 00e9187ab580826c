// The plug-in: an ArchiveReader made of libarchive's calls.
#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <filesystem>

#include "grading/archive_reader.hpp"

namespace shuffleproof::grading {
namespace {

// libarchive gives names in the locale's encoding, and in the C locale gives no name that has an accent.
class Utf8Scope {
 public:
  Utf8Scope() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    outer_ = uselocale(utf8);
  }
  ~Utf8Scope() { uselocale(outer_); }
  Utf8Scope(const Utf8Scope&) = delete;
  Utf8Scope& operator=(const Utf8Scope&) = delete;

 private:
  locale_t outer_;
};

// As ".." at the root stays at the root, no name leads out of the archive. Some Windows programs write '\' for '/'.
std::string path_inside(std::string name) {
  std::ranges::replace(name, '\\', '/');
  std::string path = std::filesystem::path("/" + name).lexically_normal().relative_path();
  if (path.ends_with('/')) path.pop_back();
  return path;
}

class LibarchiveReader final : public ArchiveReader {
 public:
  LibarchiveReader(const char* path, std::string_view bytes) {
    const Utf8Scope scope;
    for (const auto support :
         {archive_read_support_format_zip, archive_read_support_format_tar, archive_read_support_format_7zip,
          archive_read_support_format_rar, archive_read_support_format_rar5, archive_read_support_filter_gzip,
          archive_read_support_filter_bzip2, archive_read_support_filter_xz}) {
      support(archive_.get());
    }
    const int status = path != nullptr ? archive_read_open_filename(archive_.get(), path, piece_bytes)
                                       : archive_read_open_memory(archive_.get(), bytes.data(), bytes.size());
    if (status != ARCHIVE_OK) failure_ = Failure::damaged;
  }

  std::optional<ArchiveMember> next() override {
    if (failure_ != Failure::none) return std::nullopt;
    const Utf8Scope scope;
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(archive_.get(), &entry);
    // A warning here is about the encoding of a name, and does no harm as long as there is one.
    if (status == ARCHIVE_EOF || (status != ARCHIVE_WARN && !succeeded(status))) return std::nullopt;
    const char* name = archive_entry_pathname(entry);
    if (name == nullptr) {
      failure_ = Failure::damaged;
      return std::nullopt;
    }
    const auto type = archive_entry_hardlink(entry) != nullptr ? AE_IFLNK : archive_entry_filetype(entry);
    return ArchiveMember{path_inside(name), type == AE_IFREG   ? EntryType::file
                                            : type == AE_IFDIR ? EntryType::folder
                                                               : EntryType::link_or_device};
  }

  std::string read(std::size_t most_bytes) override {
    std::string bytes;
    std::array<char, piece_bytes> piece{};
    while (bytes.size() < most_bytes) {
      const la_ssize_t size =
          archive_read_data(archive_.get(), piece.data(), std::min(piece.size(), most_bytes - bytes.size()));
      if (!succeeded(size) || size == 0) break;
      bytes.append(piece.data(), static_cast<std::size_t>(size));
    }
    return bytes;
  }

  Failure failure() const override { return failure_; }

 private:
  static constexpr std::size_t piece_bytes = 1 << 14;

  // Only for an archive that has opened: libarchive crashes if it is asked about the encryption of any other.
  bool succeeded(la_ssize_t status) {
    if (status < 0)
      failure_ = archive_read_has_encrypted_entries(archive_.get()) > 0 ? Failure::encrypted : Failure::damaged;
    return status >= 0;
  }

  std::unique_ptr<archive, decltype(&archive_read_free)> archive_{archive_read_new(), archive_read_free};
  Failure failure_ = Failure::none;
};

}  // namespace

ArchiveReader* shuffleproof_new_archive_reader(const char* path, const char* bytes, std::size_t size) {
  return new LibarchiveReader(path, {bytes, size});
}

}  // namespace shuffleproof::grading
