#include "grading/candidates.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <initializer_list>
#include <map>
#include <utility>

#include "languages/table.hpp"
#include "support/unicode.hpp"

namespace shuffleproof::grading {
namespace {

namespace fs = std::filesystem;

using Words = std::vector<std::string>;

// "DeckTest", "deck_test" and "deck.test" each give "deck" and "test".
Words words_of(std::string_view name) {
  Words words(1);
  unsigned char previous = 0;
  for (const unsigned char letter : name) {
    if (std::isalpha(letter) == 0 || (std::isupper(letter) != 0 && std::islower(previous) != 0)) words.emplace_back();
    if (std::isalpha(letter) != 0) words.back() += static_cast<char>(std::tolower(letter));
    previous = letter;
  }
  return words;
}

bool has_any(const Words& words, std::initializer_list<std::string_view> wanted) {
  return std::ranges::find_first_of(words, wanted) != words.end();
}

Words folders_of(const fs::path& path) {
  Words folders;
  for (const fs::path& folder : path.parent_path()) folders.push_back(in_lower_case(folder.string()));
  return folders;
}

bool is_among_tests(const fs::path& path) { return has_any(folders_of(path), {"test", "tests", "__tests__", "spec"}); }

bool is_named_as_test(const fs::path& path) {
  return has_any(words_of(path.stem().string()), {"test", "tests", "tester", "spec"});
}

Standing standing_of(const fs::path& path, bool has_namesake) {
  const Words folders = folders_of(path);
  if (is_among_tests(path) || path.stem().extension() == ".min" ||
      has_any(folders, {"vendor", "third_party", "third-party", "thirdparty", "external", "_deps", "venv"}))
    return Standing::supplied;
  const bool is_built =
      has_any(folders,
              {"build", "dist", "out", "target", "obj", "debug", "release", "coverage", "doc", "docs", "javadoc"}) ||
      std::ranges::any_of(folders, [](const std::string& folder) { return folder.starts_with("cmake-build-"); });
  const bool is_copy = has_namesake && has_any(words_of(path.parent_path().string()),
                                               {"starter", "skeleton", "template", "old", "backup"});
  return is_named_as_test(path) || is_built || is_copy ? Standing::aside : Standing::own;
}

// Whether it lies in one of Python's virtual environments, which may have any name.
bool is_installed(const std::string& path, const FileTree& tree) {
  for (fs::path folder = fs::path(path).parent_path().parent_path(); !folder.empty(); folder = folder.parent_path()) {
    if (tree.find((folder / "pyvenv.cfg").string())) return true;
  }
  return false;
}

// The length of the folders that hold everything. Their names tell no file from another.
std::size_t shared_folders_of(const std::vector<HandedInFile>& files) {
  std::string_view shared = files.front().path;
  for (const HandedInFile& file : files) shared = {shared.begin(), std::ranges::mismatch(shared, file.path).in1};
  return shared.rfind('/') + 1;
}

std::string without_carriage_returns(std::string text) {
  std::erase(text, '\r');
  return text;
}

}  // namespace

StarterCode::StarterCode(const Submission& handed_out) {
  for (const HandedInFile& file : handed_out.files)
    texts_.insert(without_carriage_returns(handed_out.text_of(file.path)));
}

bool StarterCode::has(std::string text) const {
  return !text.empty() && texts_.contains(without_carriage_returns(std::move(text)));
}

std::vector<Candidate> candidates_of(const Submission& submission, const StarterCode& starter) {
  std::vector<Candidate> candidates;
  if (submission.files.empty()) return candidates;
  const auto name_of_file = [](const HandedInFile& file) { return file.path.substr(file.path.rfind('/') + 1); };
  std::map<std::string, int> namesakes;
  for (const HandedInFile& file : submission.files) ++namesakes[name_of_file(file)];
  const std::size_t shared = shared_folders_of(submission.files);
  for (const HandedInFile& file : submission.files) {
    const FileRole role = role_of(file.path);
    if (!submission.tree->find(file.path) || (role != FileRole::program && role != FileRole::header)) continue;
    const std::string text = submission.text_of(file.path);
    const fs::path path = file.path.substr(shared);
    // Homework is not that long, but a copy of jQuery or Lodash is.
    const bool is_library = (text.size() > std::size_t{48} << 10 && submission.files.size() > 1) ||
                            is_installed(file.path, *submission.tree);
    const Standing standing = starter.has(text) ? Standing::starter
                              : is_library      ? Standing::supplied
                                                : standing_of(path, namesakes[name_of_file(file)] > 1);
    candidates.push_back({file.path, standing, role == FileRole::header, hints_at_shuffle(text),
                          is_among_tests(path) || is_named_as_test(path)});
  }
  // A program that is all of somebody's work may well be called test.py. Beside other code, it is a test of that.
  if (std::ranges::count(candidates, Standing::own, &Candidate::standing) > 0) {
    for (Candidate& each : candidates) {
      if (each.is_test) each.standing = std::max(each.standing, Standing::supplied);
    }
  }
  return candidates;
}

bool hints_at_shuffle(std::string_view text) {
  constexpr std::string_view hints[] = {"rand",   "rng",    "seed", "crypto", "secret", "shuffl",
                                        "permut", "sample", "swap", "mix",    "deck",   "card"};
  const std::string lower = in_lower_case(text);
  return std::ranges::any_of(hints, [&](std::string_view hint) { return lower.find(hint) != std::string::npos; });
}

bool has_name(std::string_view text, std::string_view name) {
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !is_name_letter(text[at - 1])) && (end == text.size() || !is_name_letter(text[end]))) return true;
  }
  return false;
}

}  // namespace shuffleproof::grading
