#include "languages/table.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "languages/c/bundle.hpp"
#include "languages/c/c_shuffle.hpp"
#include "languages/c/gathering.hpp"
#include "languages/catalogue/catalogue.hpp"
#include "languages/common/rivals.hpp"
#include "languages/pseudocode/parser.hpp"
#include "languages/pseudocode/program_shuffle.hpp"
#include "languages/pseudocode/small_edits.hpp"
#include "languages/scripted/bundle.hpp"
#include "languages/scripted/scripted_shuffle.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/limits.hpp"
#include "support/lines.hpp"
#include "support/unicode.hpp"

namespace shuffleproof {
namespace {

// Letter case means nothing in the program language.
std::unique_ptr<Shuffle> open_program(Source source, std::uint64_t memory_bytes) {
  for (const auto& [name, value] : std::exchange(source.options.parameters, {})) {
    source.options.parameters[in_lower_case(name)] = value;
  }
  return open_program_shuffle(std::move(source), memory_bytes);
}

std::vector<SourceFile> as_one_file(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  const std::vector<std::string_view> lines = lines_of(text);
  return {{.lines = {lines.begin(), lines.end()}}};
}

std::vector<std::string> parameters_of_program(const Source& source) {
  return parse_program(source.name, source.text).parameters;
}

struct UnreadKind {
  std::string_view extension;
  std::string_view language;  // empty for an archive
};

constexpr UnreadKind unread_kinds[] = {{".ipynb", "a notebook"},
                                       {".cs", "C#"},
                                       {".go", "Go"},
                                       {".rs", "Rust"},
                                       {".rb", "Ruby"},
                                       {".php", "PHP"},
                                       {".kt", "Kotlin"},
                                       {".swift", "Swift"},
                                       {".scala", "Scala"},
                                       {".hs", "Haskell"},
                                       {".lua", "Lua"},
                                       {".pl", "Perl"},
                                       {".r", "R"},
                                       {".jl", "Julia"},
                                       {".m", "MATLAB or Objective-C"},
                                       {".pas", "Pascal"},
                                       {".dart", "Dart"},
                                       {".rkt", "Racket"},
                                       {".ml", "OCaml"},
                                       {".zip"},
                                       {".tar"},
                                       {".gz"},
                                       {".tgz"},
                                       {".bz2"},
                                       {".xz"},
                                       {".7z"},
                                       {".rar"},
                                       {".jar"}};

struct FileKind {
  FileRole role = FileRole::other;
  Language language = Language::program;
  std::string_view unread_language;
};

FileKind kind_by_extension(std::string_view path) {
  const std::string extension = extension_of(path);
  for (const FrontEnd& front_end : front_ends()) {
    if (std::ranges::count(front_end.extensions, extension) > 0) return {FileRole::program, front_end.language};
    if (std::ranges::count(front_end.header_extensions, extension) > 0) return {FileRole::header, front_end.language};
  }
  for (const UnreadKind& kind : unread_kinds) {
    if (kind.extension == extension) return {.role = FileRole::unread, .unread_language = kind.language};
  }
  return {};
}

FileKind kind_of(std::string_view path) { return kind_by_extension(without_added_txt(path)); }

[[noreturn]] void refuse_unread(const std::string& path, std::string_view language) {
  if (language.empty())
    throw InputError(Problem{.source = path, .cause = "it is an archive", .remedy = "unpack it first"});
  std::vector<std::string_view> read;
  for (const FrontEnd& front_end : front_ends()) read.push_back(front_end.extensions.front());
  throw InputError(
      Problem{.source = path,
              .cause = fmt::format("it is in {}, which shuffleproof does not read", language),
              .remedy = fmt::format("write the shuffle in a file of one of these kinds: {}", fmt::join(read, ", "))});
}

}  // namespace

std::span<const FrontEnd> front_ends() {
  // scripts/run lists the extensions of C and C++ too, as it must install LLVM before there is a program to ask.
  static const FrontEnd table[] = {
      {.language = Language::program,
       .name = "program",
       .extensions = {".shuffle"},
       .comment_marks = {"#", "//", "▷"},
       .open = open_program,
       .files_in = as_one_file,
       .parameters = parameters_of_program,
       .small_edits = small_edits_of_program},
      {.language = Language::c,
       .name = "c",
       .extensions = {".c"},
       .header_extensions = {".h"},
       .is_real_code = true,
       .draws = {"rand() % (i + 1)", "i + rand() % (n - i)"},
       .open = open_c_shuffle,
       .files_in = c::files_in,
       .included_files = c::included_files},
      {.language = Language::cpp,
       .name = "c++",
       .extensions = {".cpp", ".cc", ".cxx", ".c++"},
       .header_extensions = {".hpp", ".hh", ".hxx"},
       .is_real_code = true,
       .draws = {"std::uniform_int_distribution<int>(0, i)(generator)",
                 "std::uniform_int_distribution<int>(i, n - 1)(generator)"},
       .open = open_c_shuffle,
       .files_in = c::files_in,
       .included_files = c::included_files,
       .share_cache = share_c_preambles},
      {.language = Language::python,
       .name = "python",
       .extensions = {".py"},
       .is_real_code = true,
       .draws = {"random.randint(0, i)", "random.randint(i, n - 1)"},
       .open = open_scripted_shuffle,
       .files_in = scripted::files_in,
       .included_files = scripted::included_files},
      {.language = Language::java,
       .name = "java",
       .extensions = {".java"},
       .is_real_code = true,
       .draws = {"random.nextInt(i + 1)", "i + random.nextInt(n - i)"},
       .open = open_scripted_shuffle,
       .files_in = scripted::files_in,
       .included_files = scripted::included_files},
      {.language = Language::javascript,
       .name = "javascript",
       .extensions = {".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx"},
       .is_real_code = true,
       .draws = {"Math.floor(Math.random() * (i + 1))", "i + Math.floor(Math.random() * (n - i))"},
       .open = open_scripted_shuffle,
       .files_in = scripted::files_in,
       .included_files = scripted::included_files},
  };
  return table;
}

const FrontEnd& front_end_of(Language language) { return front_ends()[static_cast<std::size_t>(language)]; }

FileRole role_of(std::string_view path) { return kind_of(path).role; }

Language language_of(std::string_view path) { return kind_of(path).language; }

bool is_archive(std::string_view path) {
  const FileKind kind = kind_of(path);
  return kind.role == FileRole::unread && kind.unread_language.empty();
}

std::string_view without_added_txt(std::string_view path) {
  if (extension_of(path) != ".txt") return path;
  const std::string_view shorter = path.substr(0, path.rfind('.'));
  return kind_by_extension(shorter).role == FileRole::other ? path : shorter;
}

syntax::Expression read_arithmetic(std::string_view name, std::string_view text) {
  return parse_arithmetic(name, text);
}

Source load_source(const std::string& name_or_path, const ShuffleOptions& options) {
  if (const CatalogueEntry* entry = find_in_catalogue(name_or_path)) {
    return {std::string(entry->name), Language::program, std::string(entry->text), options};
  }
  const bool exists = access(name_or_path.c_str(), F_OK) == 0;
  if (!exists && name_or_path.find_first_of("./") == std::string::npos) {
    throw InputError(fmt::format("'{}' is neither in the catalogue nor a file", printable(name_or_path)),
                     "`shuffleproof list` shows the catalogue, and -e takes a program's text");
  }
  const FileKind kind = kind_of(name_or_path);
  if (exists && kind.role == FileRole::unread) refuse_unread(name_or_path, kind.unread_language);
  return {.name = name_or_path,
          .language = kind.language,
          .text = decoded_text(read_file(name_or_path, limits::source_bytes)),
          .options = options,
          .location = FileLocation::on_disk(name_or_path)};
}

std::unique_ptr<Shuffle> open_shuffle(Source source, std::uint64_t memory_bytes) {
  const FrontEnd& front_end = front_end_of(source.language);
  return front_end.open(std::move(source), memory_bytes);
}

void for_each_shuffle(const Source& source, std::uint64_t memory_bytes, const std::function<void(Shuffle&)>& opened,
                      const std::function<void(const Setback&)>& refused) {
  std::unique_ptr<Shuffle> shuffle;
  std::vector<CallRecord> rivals;
  try {
    shuffle = open_shuffle(source, memory_bytes);
  } catch (const RivalShuffles& several) {
    rivals = several.calls;
  } catch (...) {
    refused(current_setback());
  }
  if (shuffle) opened(*shuffle);
  for (const CallRecord& call : rivals) {
    Source chosen = source;
    chosen.call = call;
    for_each_shuffle(chosen, memory_bytes, opened, refused);
  }
}

}  // namespace shuffleproof
