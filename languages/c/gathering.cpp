#include "languages/c/gathering.hpp"

#include <fmt/core.h>

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "languages/c/tokens.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/limits.hpp"
#include "support/unicode.hpp"

namespace shuffleproof::c {
namespace {

namespace fs = std::filesystem;

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const Character character = first_character(text);
    if (!character.code) return false;
    text.remove_prefix(character.bytes);
  }
  return true;
}

// In GBK, Big5 and Shift JIS the second byte of a character may be that of a backslash, which would swallow the end
// of a string or the line after a comment. Octal escapes keep the bytes of each string, and do no harm in a comment.
std::string with_escaped_bytes(std::string_view text) {
  std::string escaped;
  bool is_second = false;
  for (const unsigned char byte : text) {
    const bool is_high = byte >= 0x80;
    escaped += is_high || (is_second && byte == '\\') ? fmt::format("\\{:03o}", byte) : std::string(1, byte);
    is_second = is_high && !is_second;
  }
  return escaped;
}

// GCC takes a letter of several bytes between single quotes, and clang only those bytes.
std::string with_escaped_letters(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return std::string(text);
  std::string escaped;
  const char* copied = text.data();
  for (const std::string_view token : tokens_of(text).code) {
    if (!token.starts_with('\'') || (token.data() > text.data() && is_name_letter(token.data()[-1]))) continue;
    escaped.append(copied, token.data()).append(with_escaped_bytes(token));
    copied = token.data() + token.size();
  }
  return escaped.append(copied, text.data() + text.size());
}

bool is_among(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, in_lower_case(word)) > 0;
}

// The last part of the path, with '_' for whatever a name in a bundle may not have.
std::string plain_name_of(const std::string& path) {
  std::string name = path.substr(path.find_last_of("/\\") + 1);
  for (char& letter : name) letter = is_plain_path(fmt::format("a{}a", letter)) ? letter : '_';
  if (!is_plain_path(name)) std::ranges::replace_if(name, std::not_fn(is_name_letter), '_');
  return name.empty() ? "_" : name;
}

int folders_between(const std::string& one, const std::string& other) {
  const fs::path way = ("/" / fs::path(one)).parent_path().lexically_relative(("/" / fs::path(other)).parent_path());
  return way == "." ? 0 : static_cast<int>(std::distance(way.begin(), way.end()));
}

bool is_named_as_source(const std::string& path) {
  return is_among(extension_of(path), {".c", ".cpp", ".cc", ".cxx", ".c++"});
}

bool is_named_as_part(const fs::path& folder) {
  return is_among(folder.filename(),
                  {"src", "srcs", "source", "sources", "include", "includes", "inc", "headers", "lib"});
}

std::set<std::string> words_in_build_files(const FileTree& tree) {
  std::set<std::string> words;
  for (const char* file : {"Makefile", "makefile", "CMakeLists.txt"}) {
    const std::string text = tree.read(file, limits::source_bytes).value_or("");
    for (const std::string_view word : tokens_of(text).code) words.emplace(word);
  }
  return words;
}

// Whether the folder is only a part of a project: by its name, or as a build file beside it names it.
bool is_part_of_project(const fs::path& folder) {
  if (is_named_as_part(folder)) return true;
  const std::set<std::string> words = words_in_build_files(*FileTree::of_folder(folder.parent_path()));
  return words.contains(folder.filename()) || words.contains("I" + folder.filename().string());
}

// A file that is named alone belongs to its own folder, unless that or one just above it is part of a project. Any
// other folder may lie among those of other students.
FileLocation in_its_project(const FileLocation& location) {
  const std::optional<std::string> own = location.tree->folder();
  if (location.is_whole_submission || !own) return location;
  fs::path root = *own;
  fs::path folder = root;
  // In src/01/ and src/02/, the folders of two students may be meant. So only a build file or an include folder
  // beside src shows that these belong together.
  for (int level = 0; level < limits::c_folders_climbed && folder.has_relative_path(); ++level) {
    const auto has = [&](const char* name) { return access((folder.parent_path() / name).c_str(), F_OK) == 0; };
    const bool is_joined =
        root == folder || std::ranges::any_of(std::array{"include", "Makefile", "CMakeLists.txt"}, has);
    if (is_joined && is_part_of_project(folder)) root = folder.parent_path();
    folder = folder.parent_path();
  }
  return {FileTree::of_folder(root), (fs::path(*own) / location.path).lexically_relative(root)};
}

}  // namespace

Gatherer::Gatherer(const Source& source) {
  const FileLocation location = in_its_project(source.location.value_or(FileLocation{FileTree::of_files({})}));
  is_whole_submission_ = location.is_whole_submission;
  trees_.push_back(location.tree);
  for (const std::string& folder : source.options.include_folders) trees_.push_back(FileTree::of_folder(folder));
  // A project may hold a copy of a large library, which can be done without like any that is not installed.
  for (const bool reads_libraries : {true, false}) {
    reads_libraries_ = reads_libraries;
    add({0, location.path}, source.text);
    files_[0].is_source = true;
    if (!is_full_ && bundled(files_).size() <= limits::source_bytes) return;
    files_.clear(), indices_.clear(), origins_.clear();
    bytes_ = 0, is_full_ = false;
  }
  throw Undecided({source.name,
                   {},
                   fmt::format("with its own headers it has more than {} bytes or {} files", limits::source_bytes,
                               limits::c_project_files)});
}

void Gatherer::add_sources() {
  std::map<int, std::vector<std::string>> by_distance;
  // A source with no header has a tie only to a few others beside it. Many of them are a class, and no program.
  const bool is_loose = !is_whole_submission_ && files_.size() == 1 && !extension_of(files_[0].name).starts_with(".h");
  for (const std::string& path : is_loose ? trees_[0]->paths(limits::c_project_files) : project_paths()) {
    if (is_named_as_source(path)) by_distance[folders_between(path, path_of(files_[0].name))].push_back(path);
  }
  if (is_loose)
    std::erase_if(by_distance,
                  [](const auto& at) { return at.first > 0 || at.second.size() > limits::c_loose_sources; });
  const std::set<std::string> built = words_in_build_files(*trees_[0]);
  for (const auto& [distance, paths] : by_distance) {
    std::vector<std::optional<std::size_t>> added;
    for (const std::string& path : paths) added.push_back(read({0, path}));
    // A source that was not read could be the rival of any that is as near.
    if (is_full_) return;
    for (const std::optional<std::size_t> index : added) {
      if (!index) continue;
      ProjectFile& file = files_[*index];
      file.is_source = true;
      file.distance = distance;
      file.is_built = built.contains(fs::path(path_of(file.name)).stem());
    }
  }
}

std::vector<std::string> Gatherer::paths_on_disk() const {
  std::vector<std::string> paths;
  for (const auto& [origin, index] : indices_) {
    const std::optional<std::string> folder = trees_[origin.tree]->folder();
    if (folder && index > 0) paths.push_back(fs::path(*folder) / origin.path);
  }
  return paths;
}

const std::vector<std::string>& Gatherer::project_paths() {
  if (!project_paths_) project_paths_ = trees_[0]->paths();
  return *project_paths_;
}

// As a compiler would, and then anywhere in the project.
std::optional<Gatherer::Origin> Gatherer::find_header(const Origin& includer, std::string spelling, bool is_quoted) {
  std::ranges::replace(spelling, '\\', '/');
  std::vector<Origin> places;
  if (is_quoted) places.push_back({includer.tree, fs::path(includer.path).parent_path() / spelling});
  for (std::size_t tree = 1; tree < trees_.size(); ++tree) places.push_back({tree, spelling});
  for (const Origin& place : places) {
    if (const std::optional<std::string> path = trees_[place.tree]->find(place.path)) return Origin{place.tree, *path};
  }
  if (is_library_header(in_lower_case(spelling)) || extension_of(spelling).empty()) return std::nullopt;
  // A header in angle brackets is the project's own, and no library's, if it has a source of its name.
  const auto is_its_source = [&](const fs::path& path) {
    return path.stem() == fs::path(spelling).stem() && is_named_as_source(path);
  };
  if (!is_quoted && !reads_libraries_ && std::ranges::none_of(project_paths(), is_its_source)) return std::nullopt;
  // A project's -I mostly names the include folder that is beside its sources.
  for (const char* folder : {"include", "../include"}) {
    if (const std::optional<std::string> path =
            trees_[0]->find((fs::path(includer.path).parent_path() / folder / spelling).string());
        path && includer.tree == 0 && *path != includer.path)
      return Origin{0, *path};
  }
  if (std::optional<Origin> found = search_project(includer, spelling)) return found;
  // A path that leads out of the folder is the author's own, whose folders may have been lost in handing in.
  const bool leads_out = spelling.starts_with("../") || spelling.starts_with('/') || spelling.find(":/") == 1;
  if (!is_quoted || !leads_out) return std::nullopt;
  const std::optional<std::string> beside =
      trees_[includer.tree]->find(fs::path(includer.path).replace_filename(fs::path(spelling).filename()).string());
  return beside && *beside != includer.path ? std::optional(Origin{includer.tree, *beside}) : std::nullopt;
}

// Near a file that is named alone, a folder with a main of its own may be another student's.
bool Gatherer::is_of_other_program(const std::string& path) {
  const fs::path folder = fs::path(path).parent_path();
  if (is_whole_submission_ || is_named_as_part(folder) || folder.empty() ||
      path_of(files_[0].name).starts_with(folder.string() + "/"))
    return false;
  const auto [has_main, is_new] = has_main_.try_emplace(folder.string());
  if (!is_new) return has_main->second;
  return has_main->second = std::ranges::any_of(project_paths(), [&](const std::string& other) {
           if (!other.starts_with(folder.native()) || !is_named_as_source(other) ||
               fs::path(other).parent_path() != folder)
             return false;
           const std::string text = trees_[0]->read(other, limits::source_bytes).value_or("");
           return std::ranges::count(tokens_of(text).code, "main") > 0;
         });
}

// The nearest file whose path ends as the spelling does, whatever the letter case. None if two are as near and differ.
std::optional<Gatherer::Origin> Gatherer::search_project(const Origin& includer, const std::string& spelling) {
  std::string ending = "/" + in_lower_case(fs::path(spelling).lexically_normal().string());
  while (ending.starts_with("/../")) ending.erase(0, 3);
  const auto ends_so = [&](std::string_view path) {
    const std::size_t length = ending.size() - 1;
    return path.size() >= length && (path.size() == length || path[path.size() - ending.size()] == '/') &&
           in_lower_case(std::string(path.substr(path.size() - length))) == std::string_view(ending).substr(1);
  };
  std::map<int, std::vector<std::string>> by_distance;
  for (const std::string& path : project_paths()) {
    if (ends_so(path) && Origin{0, path} != includer && !is_of_other_program(path))
      by_distance[folders_between(path, includer.path)].push_back(path);
  }
  if (by_distance.empty()) return std::nullopt;
  const std::vector<std::string>& nearest = by_distance.begin()->second;
  const auto text_of = [&](const std::string& path) { return trees_[0]->read(path, limits::source_bytes); };
  if (std::ranges::adjacent_find(nearest, std::not_equal_to(), text_of) != nearest.end()) return std::nullopt;
  return Origin{0, nearest[0]};
}

std::optional<std::size_t> Gatherer::read(const Origin& origin) {
  if (const auto known = indices_.find(origin); known != indices_.end()) return known->second;
  is_full_ = is_full_ || files_.size() >= limits::c_project_files || bytes_ > limits::c_project_bytes;
  const std::optional<std::string> text =
      is_full_ ? std::nullopt : trees_[origin.tree]->read(origin.path, limits::c_project_bytes);
  return text ? std::optional(add(origin, *text)) : std::nullopt;
}

// Each #include is given the name that its file has in the bundle.
std::size_t Gatherer::add(const Origin& origin, const std::string& text) {
  const std::size_t index = indices_[origin] = files_.size();
  std::string name = plain_name_of(origin.path);
  for (int copy = 2; !origins_.emplace(name, origin).second; ++copy)
    name = fmt::format("{}-{}", copy, plain_name_of(origin.path));
  files_.push_back({name});
  bytes_ += text.size();
  std::string_view rest = std::string_view(text).substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  std::string renamed;
  for (const HeaderName& named : tokens_of(rest).header_names()) {
    const std::string spelling(named.path());
    const std::optional<Origin> header = find_header(origin, spelling, named.is_quoted());
    const std::optional<std::size_t> found = header ? read(*header) : std::nullopt;
    const std::string_view operand = named.token;
    renamed.append(rest.begin(), operand.begin());
    rest = {operand.end(), rest.end()};
    renamed += found                                        ? fmt::format("\"{}\"", files_[*found].name)
               : is_library_header(in_lower_case(spelling)) ? fmt::format("<{}>", in_lower_case(spelling))
               : is_plain_path(spelling)                    ? std::string(operand)
               : named.is_only_tested                       ? std::string("<outside the project>")
                                                            : operand[0] + plain_name_of(spelling) + operand.back();
  }
  renamed += rest;
  files_[index].text = is_utf8(renamed) ? with_escaped_letters(renamed) : with_escaped_bytes(renamed);
  return index;
}

std::vector<std::string> included_files(const Source& source) { return Gatherer(source).paths_on_disk(); }

}  // namespace shuffleproof::c
