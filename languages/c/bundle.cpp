#include "languages/c/bundle.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "languages/c/tokens.hpp"
#include "support/lines.hpp"
#include "support/unicode.hpp"

namespace shuffleproof::c {
namespace {

constexpr std::string_view source_mark = "#pragma shuffleproof source ";
constexpr std::string_view header_mark = "#pragma shuffleproof header ";

bool is_mark(std::string_view line) {
  return (line.starts_with(source_mark) || line.starts_with(header_mark)) &&
         is_plain_path(line.substr(source_mark.size()));
}

}  // namespace

std::string bundled(const ProjectFiles& files) {
  if (files.size() == 1 && !files[0].text.starts_with("#pragma shuffleproof")) return files[0].text;
  std::string text;
  for (const ProjectFile& file : files) {
    text += fmt::format("{}{}\n", file.is_source ? source_mark : header_mark, file.name);
    for (const std::string_view line : lines_of(file.text))
      text += fmt::format("{}{}\n", is_mark(line) ? " " : "", line);
  }
  return text;
}

ProjectFiles unbundled(std::string_view text) {
  if (!is_mark(text.substr(0, text.find('\n')))) return {{"<stdin>", std::string(text), true}};
  ProjectFiles files;
  for (const std::string_view line : lines_of(text)) {
    if (is_mark(line)) {
      files.push_back({std::string(line.substr(source_mark.size())), "", line.starts_with(source_mark)});
    } else {
      files.back().text.append(line) += '\n';
    }
  }
  return files;
}

std::vector<SourceFile> files_in(std::string_view text) {
  std::vector<SourceFile> shown;
  for (const ProjectFile& file : unbundled(text)) {
    const std::vector<std::string_view> lines = lines_of(file.text);
    shown.push_back({shown.empty() ? "" : file.name, {lines.begin(), lines.end()}});
  }
  return shown;
}

const ProjectFile* file_named(const ProjectFiles& files, std::string_view name) {
  const auto found = std::ranges::find(files, name, &ProjectFile::name);
  return found == files.end() ? nullptr : &*found;
}

ProjectFiles with_headers(const ProjectFile& source, const ProjectFiles& files) {
  std::vector<const ProjectFile*> found{&source};
  ProjectFiles copies;
  while (copies.size() < found.size()) {
    const ProjectFile& file = *found[copies.size()];
    copies.push_back({file.name, file.text, copies.empty()});
    for (const HeaderName& name : tokens_of(file.text).header_names()) {
      const ProjectFile* header = name.is_quoted() ? file_named(files, name.path()) : nullptr;
      if (header != nullptr && std::ranges::count(found, header) == 0) found.push_back(header);
    }
  }
  return copies;
}

bool is_library_header(std::string_view name) {
  constexpr std::string_view headers =
      " assert.h complex.h ctype.h errno.h fcntl.h float.h inttypes.h limits.h locale.h malloc.h math.h memory.h"
      " pthread.h signal.h stdarg.h stdatomic.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h strings.h"
      " sys/random.h sys/time.h sys/types.h time.h unistd.h wchar.h ";
  return headers.find(fmt::format(" {} ", name)) != std::string::npos;
}

bool is_plain_path(std::string_view path) {
  const auto is_plain = [](char letter) {
    return is_name_letter(letter) || std::string_view("+-./ ").find(letter) != std::string::npos;
  };
  return !path.empty() && is_name_letter(path.front()) && is_name_letter(path.back()) &&
         path.find("..") == std::string::npos && std::ranges::all_of(path, is_plain);
}

}  // namespace shuffleproof::c
