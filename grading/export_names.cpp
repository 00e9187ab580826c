#include "grading/export_names.hpp"

#include <climits>
#include <regex>

namespace shuffleproof::grading {

std::optional<ExportName> read_export_name(const std::string& name) {
  if (name.size() > NAME_MAX) return std::nullopt;  // std::regex recurses once for each letter
  // Canvas marks a late file, and adds "-1" to one that was handed in a second time. With a year for the
  // student's number, as in hw_2024_1001_a.c, the name is one that a course has laid down.
  static const std::regex canvas(R"(([^_]+)_(?:LATE_|late_)?(?!20\d\d_)(\d{3,})_\d{4,}_(.+?)(?:-\d+)?(\..+))");
  static const std::regex moodle(R"((.+_\d+)_assignsubmission_([a-z]+)_?(.*))");
  std::smatch parts;
  if (std::regex_match(name, parts, moodle)) return ExportName{parts[1], parts[parts.length(3) > 0 ? 3 : 2]};
  if (std::regex_match(name, parts, canvas)) return ExportName{parts.format("$1_$2"), parts.format("$3$4")};
  return std::nullopt;
}

}  // namespace shuffleproof::grading
