// Loads the plug-in when the first archive is met.
#include "grading/archive_reader.hpp"

#include <dlfcn.h>

#include "support/errors.hpp"

namespace shuffleproof::grading {
namespace {

using NewReader = decltype(&shuffleproof_new_archive_reader);

NewReader load_plug_in() {
  for (const char* path :
       {"$ORIGIN/shuffleproof-archives.so", "$ORIGIN/../libexec/shuffleproof/shuffleproof-archives.so"}) {
    if (void* plug_in = dlopen(path, RTLD_LAZY))
      return reinterpret_cast<NewReader>(dlsym(plug_in, "shuffleproof_new_archive_reader"));
  }
  throw Undecided("archives need the plug-in shuffleproof-archives.so, which is built only where libarchive is found",
                  "install the package libarchive-dev and build again (scripts/run does both)");
}

std::unique_ptr<ArchiveReader> new_reader(const char* path, std::string_view bytes) {
  static const NewReader make = load_plug_in();
  return std::unique_ptr<ArchiveReader>(make(path, bytes.data(), bytes.size()));
}

}  // namespace

std::unique_ptr<ArchiveReader> open_archive_file(const std::string& path) { return new_reader(path.c_str(), {}); }

std::unique_ptr<ArchiveReader> open_archive_bytes(std::string_view bytes) { return new_reader(nullptr, bytes); }

}  // namespace shuffleproof::grading
