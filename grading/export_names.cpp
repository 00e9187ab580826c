#include "grading/export_names.hpp"

#include <regex.h>

#include <climits>
#include <vector>

namespace shuffleproof::grading {
namespace {

// The whole text and then each group; nothing if it does not match. std::regex would slow the build by seconds.
std::vector<std::string> groups_in(const std::string& text, const char* pattern) {
  regex_t compiled;
  if (regcomp(&compiled, pattern, REG_EXTENDED) != 0) throw std::bad_alloc();
  std::vector<regmatch_t> matches(compiled.re_nsub + 1);
  if (regexec(&compiled, text.c_str(), matches.size(), matches.data(), 0) != 0) matches.clear();
  regfree(&compiled);
  std::vector<std::string> groups;
  groups.reserve(matches.size());
  for (const auto [begin, end] : matches) groups.push_back(begin < 0 ? "" : text.substr(begin, end - begin));
  return groups;
}

}  // namespace

std::optional<ExportName> read_export_name(const std::string& name) {
  if (name.size() > NAME_MAX || name.find('_') == std::string::npos) return std::nullopt;
  const std::vector<std::string> moodle = groups_in(name, "^(.+_[0-9]+)_assignsubmission_([a-z]+)_?(.*)$");
  if (!moodle.empty()) return ExportName{moodle[1], moodle[moodle[3].empty() ? 2 : 3]};
  // Canvas marks a late file, and adds "-1" to one that was handed in a second time. With a year for the
  // student's number, as in hw_2024_1001_a.c, the name is one that a course has laid down.
  const std::vector<std::string> canvas =
      groups_in(name, R"(^([^_]+)_(LATE_|late_)?([0-9]{3,})_[0-9]{4,}_(.[^.]*)(\..+)$)");
  if (canvas.empty() || (canvas[3].size() == 4 && canvas[3].starts_with("20"))) return std::nullopt;
  const std::vector<std::string> again = groups_in(canvas[4], "^(.+)-[0-9]+$");
  return ExportName{canvas[1] + "_" + canvas[3], (again.empty() ? canvas[4] : again[1]) + canvas[5]};
}

}  // namespace shuffleproof::grading
