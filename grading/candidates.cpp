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

Standing standing_of(const std::filesystem::path& path, std::size_t bytes, bool has_namesake) {
  Words folders;
  for (const std::filesystem::path& folder : path.parent_path()) folders.push_back(in_lower_case(folder.string()));
  if (has_any(folders, {"test", "tests", "__tests__", "spec", "vendor", "third_party", "external", "venv"}))
    return Standing::supplied;
  const bool is_test = has_any(words_of(path.stem().string()), {"test", "tests", "tester", "spec"});
  const bool is_built = has_any(folders, {"build", "dist", "out", "target", "obj", "debug", "release", "coverage",
                                          "doc", "docs", "javadoc"}) ||
                        path.stem().extension() == ".min";
  const bool is_copy = has_namesake && has_any(words_of(path.parent_path().string()),
                                               {"starter", "skeleton", "template", "old", "backup"});
  // Homework is not that long, but a copy of jQuery or Lodash is.
  const bool is_library = bytes > std::size_t{48} << 10;
  return is_test || is_built || is_copy || is_library ? Standing::aside : Standing::own;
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
    const Standing standing =
        starter.has(text) ? Standing::starter
                          : standing_of(file.path.substr(shared), text.size(), namesakes[name_of_file(file)] > 1);
    candidates.push_back({file.path, standing, role == FileRole::header, hints_at_shuffle(text)});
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
