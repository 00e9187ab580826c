// Any bytes, cut at form feeds into a C file and its headers. The text with the headers written out fits in a
// certificate, gives the file's lines back, and has nothing from outside the folders.
// Seeds: tests/fuzz/seeds/c_headers/*
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>

#include "languages/c/source_text.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/lines.hpp"

namespace shuffleproof::c {
namespace {

namespace fs = std::filesystem;

constexpr const char* secret = "THE_SECRET";

class Folders {
 public:
  Folders() : top_(fs::temp_directory_path() / "shuffleproof-fuzz-XXXXXX") {
    if (mkdtemp(top_.data()) == nullptr) std::abort();
    for (const char* folder : {"own/sub", "include", "own-not"}) fs::create_directories(path(folder));
    for (const char* file : {"secret.h", "own-not/secret.h"}) std::ofstream(path(file)) << secret;
    fs::create_symlink("../secret.h", path("own/out.h"));
    fs::create_directory_symlink("..", path("own/up"));
    std::ofstream(path("own/odd\"\\\n\xFF.h")) << "int odd;\n";
    fs::create_symlink("odd\"\\\n\xFF.h", path("own/odd.h"));
  }
  ~Folders() { fs::remove_all(top_); }

  fs::path path(const char* name) const { return fs::path(top_) / "1/2/3" / name; }

 private:
  std::string top_;
};

// An absolute path, or one that climbs far, would leave the fuzzer's own folder.
bool stays_in_folders(const std::string& text) {
  int climbs = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.compare(at, 2, "\"/") == 0 || text.compare(at, 2, "</") == 0) return false;
    climbs = text[at] == '\n' ? 0 : climbs + (text.compare(at, 2, "..") == 0);
    if (climbs > 3) return false;
  }
  return true;
}

void try_files(const std::string& bytes) {
  static const Folders folders;
  Source source{folders.path("own/deal.c"), Language::c, "", {.include_folders = {folders.path("include")}}};
  std::istringstream parts(bytes);
  std::getline(parts, source.text, '\f');
  for (const char* name : {"own/a.h", "own/b.h", "own/sub/a.h", "include/c.h"}) {
    std::string header;
    std::getline(parts, header, '\f');
    fs::remove(folders.path(name));  // some file systems write a file out if it is cut short
    std::ofstream(folders.path(name)) << header;
  }
  const std::size_t lines = lines_of(source.text).size();
  source.text = self_contained_text(source);
  const bool leaks = source.text.find(secret) != std::string::npos && bytes.find(secret) == std::string::npos;
  if (leaks || source.text.size() > limits::source_bytes) std::abort();
  if (nlohmann::json::parse(nlohmann::json(source.text).dump()) != source.text) std::abort();
  const std::size_t lines_found = files_in(source.text).front().lines.size();
  const bool is_comparable = bytes.find("SHUFFLEPROOF") == std::string::npos && !bytes.starts_with("\xEF");
  if (is_comparable && lines_found != lines) std::abort();
}

}  // namespace
}  // namespace shuffleproof::c

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace shuffleproof;
  try {
    const std::string bytes(data, data + size);
    if (c::stays_in_folders(bytes)) c::try_files(bytes);
  } catch (const Undecided&) {
  }
  return 0;
}
