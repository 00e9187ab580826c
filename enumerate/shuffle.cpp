#include "enumerate/shuffle.hpp"

#include <fmt/core.h>
#include <strings.h>
#include <unistd.h>

#include "enumerate/c/c_shuffle.hpp"
#include "enumerate/catalogue/catalogue.hpp"
#include "enumerate/language/program_shuffle.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

Language language_of(const std::string& path) {
  const std::size_t dot = path.rfind('.');
  const char* extension = dot == std::string::npos ? "" : &path[dot + 1];
  if (strcasecmp(extension, "c") == 0) return Language::c;
  for (const char* known : {"cpp", "cc", "cxx", "c++", "hpp"}) {
    if (strcasecmp(extension, known) == 0) return Language::cpp;
  }
  return strcasecmp(extension, "h") == 0 ? Language::c : Language::program;
}

}  // namespace

Source load_source(const std::string& name_or_path, const ShuffleOptions& options) {
  if (const CatalogueEntry* entry = find_in_catalogue(name_or_path)) {
    return {std::string(entry->name), Language::program, std::string(entry->text), options};
  }
  if (name_or_path.find_first_of("./") == std::string::npos && access(name_or_path.c_str(), F_OK) != 0) {
    throw InputError(
        fmt::format("'{}' is neither in the catalogue nor a file; `shuffleproof list` shows the "
                    "catalogue, and -e takes a program's text",
                    name_or_path));
  }
  return {name_or_path, language_of(name_or_path), read_file(name_or_path, limits::source_bytes), options};
}

std::unique_ptr<Shuffle> open_shuffle(Source source, std::uint64_t memory_bytes) {
  if (source.language == Language::program) return open_program_shuffle(std::move(source));
  return open_c_shuffle(std::move(source), memory_bytes);
}

}  // namespace shuffleproof
