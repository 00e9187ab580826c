#include "grading/submission.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

#include "grading/export_names.hpp"
#include "languages/table.hpp"

namespace shuffleproof::grading {

Submission Submission::of(std::vector<GatheredFile> gathered) {
  const auto entry_of = [](const GatheredFile& file) { return file.path.substr(0, file.path.find('/')); };
  const bool is_one_entry = std::ranges::all_of(
      gathered, [&](const GatheredFile& file) { return entry_of(file) == entry_of(gathered.front()); });

  Submission submission;
  std::set<std::string> paths;
  for (const GatheredFile& file : gathered) {
    const std::string entry = entry_of(file);
    const std::string below = file.path.substr(entry.size());
    HandedInFile& handed_in = submission.files.emplace_back(HandedInFile{file.path, file.path, file.setback});
    if (is_one_entry && !below.empty()) {
      handed_in.listed = handed_in.path = below.substr(1);
    } else if (const std::optional<ExportName> name = read_export_name(entry)) {
      handed_in.path = name->original + below;
    }
    paths.insert(handed_in.path);
  }

  std::map<std::string, std::string> texts;
  for (std::size_t index = 0; index < gathered.size(); ++index) {
    std::string& path = submission.files[index].path;
    if (std::string plain(without_added_txt(path)); paths.insert(plain).second) path = std::move(plain);
    if (std::optional<std::string>& text = gathered[index].text) texts[path] = std::move(*text);
  }
  submission.tree = FileTree::of_files(std::move(texts));
  return submission;
}

std::string Submission::text_of(const std::string& path) const { return tree->read(path, SIZE_MAX).value_or(""); }

}  // namespace shuffleproof::grading
