#include "languages/scripted/bundle.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "languages/scripted/code/limits.hpp"
#include "support/limits.hpp"
#include "support/lines.hpp"
#include "support/unicode.hpp"

namespace shuffleproof::scripted {
namespace {

// A form feed, which no file keeps, comes before the name of each file but the first.
constexpr char file_mark = '\f';

std::string normalised(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::string plain;
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text[0]);
    const Character character = byte < 0x80 ? Character{byte} : first_character(text);
    if (!character.code) {
      // A byte that is not UTF-8 is taken as Latin-1.
      plain += {static_cast<char>(0xc0 | byte >> 6), static_cast<char>(0x80 | (byte & 0x3f))};
    } else if (byte != file_mark && !text.starts_with("\r\n")) {
      plain += byte == '\r' ? "\n" : text.substr(0, character.bytes);
    }
    text.remove_prefix(character.bytes);
  }
  if (!plain.ends_with('\n')) plain += '\n';
  return plain;
}

// Any class that Java names, and any word on a line that imports.
std::set<std::string_view> possible_modules(std::string_view text, Language language) {
  const bool is_java = language == Language::java;
  const auto is_letter = [&](char letter) { return is_name_letter(letter) || (letter == '-' && !is_java); };
  std::set<std::string_view> words;
  for (const std::string_view line : lines_of(text)) {
    const auto has = [&](std::string_view part) { return line.find(part) != std::string::npos; };
    if (!is_java && !has(language == Language::python ? "import" : "./")) continue;
    for (auto begin = line.begin(), end = begin; begin != line.end();
         begin = std::find_if(end, line.end(), is_letter)) {
      end = std::find_if_not(begin, line.end(), is_letter);
      if (end != begin && (!is_java || (*begin >= 'A' && *begin <= 'Z'))) words.emplace(begin, end);
    }
  }
  return words;
}

}  // namespace

std::string bundled_text(const Source& source, const FileLocation& location) {
  std::vector<std::string_view> extensions{".js", ".mjs", ".ts", ".jsx", ".tsx"};
  if (source.language != Language::javascript) extensions = {source.language == Language::python ? ".py" : ".java"};
  std::set<std::string> taken{location.path.substr(location.path.rfind('/') + 1)};
  std::string text = normalised(source.text);
  for (std::size_t searched = 0; searched < text.size();) {
    const std::string fresh = text.substr(std::exchange(searched, text.size()));
    for (const std::string_view module : possible_modules(fresh, source.language)) {
      for (const std::string_view extension : extensions) {
        const std::string name = std::string(module).append(extension);
        const std::size_t room = limits::source_bytes - std::min(limits::source_bytes, text.size() + name.size() + 3);
        if (taken.size() > limits::script_files || taken.contains(name)) continue;
        const std::optional<std::string> helper = location.tree->read(location.beside(name), room);
        if (!helper) continue;
        taken.insert(name);
        text += file_mark + name + '\n' + normalised(*helper);
      }
    }
  }
  return text;
}

std::vector<std::string> included_files(const Source& source) {
  std::vector<std::string> paths;
  if (!source.location) return paths;
  const std::string text = bundled_text(source, *source.location);
  const std::optional<std::string> folder = source.location->tree->folder();
  for (const BundledFile& file : unbundled(text)) {
    if (!file.name.empty()) paths.push_back((folder ? *folder + "/" : "") + source.location->beside(file.name));
  }
  return paths;
}

std::vector<BundledFile> unbundled(std::string_view text) {
  std::vector<BundledFile> files;
  for (std::string name; files.size() <= limits::script_files;) {
    const std::size_t mark = text.find(file_mark);
    files.push_back({name, text.substr(0, mark)});
    const std::size_t start = text.find('\n', mark);
    if (start == std::string::npos) break;
    name = text.substr(mark + 1, start - mark - 1);
    text.remove_prefix(start + 1);
  }
  return files;
}

std::vector<SourceFile> files_in(std::string_view text) {
  std::vector<SourceFile> files;
  for (const BundledFile& file : unbundled(text)) {
    const std::vector<std::string_view> lines = lines_of(file.text);
    files.push_back({file.name, {lines.begin(), lines.end()}});
  }
  return files;
}

bool imports(std::string_view module, std::string_view file_name) {
  const std::string_view stem = file_name.substr(0, file_name.rfind('.'));
  if (file_name.ends_with(".py")) return module == stem;
  return module.starts_with("./") && module.substr(2, module.find('.', 2) - 2) == stem;
}

}  // namespace shuffleproof::scripted
