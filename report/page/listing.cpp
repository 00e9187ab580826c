#include "report/page/listing.hpp"

#include <algorithm>

#include "report/page/markup.hpp"

namespace shuffleproof::page {
namespace {

constexpr std::string_view blanks = " \t\r";

bool has_code_at(const SourceFile& file, Place place) {
  if (place.line < 1 || place.line > std::ssize(file.lines)) return false;
  const std::string& line = file.lines[place.line - 1];
  const auto column = static_cast<std::size_t>(std::max(place.column, 1) - 1);
  return column < line.size() && (place.column == 0 || blanks.find(line[column]) == std::string_view::npos);
}

}  // namespace

SourceListing::SourceListing(const Source& source)
    : front_end_(front_end_of(source.language)), files_(front_end_.files_in(source.text)) {}

void SourceListing::write(Output& output, std::string_view id, Place fault) const {
  const std::optional<std::size_t> faulty_row = row_of(fault);
  std::size_t row = 0;
  output.print(R"(<pre class="listing" id="{}" tabindex="0" role="group" aria-label="The program"><code>)", id);
  for (const SourceFile& file : files_) {
    if (!file.header.empty()) output.print("<b>{}\n</b>", html(file.header));
    int number = 0;
    for (const std::string_view line : file.lines) {
      std::size_t comment = line.size();
      for (const std::string_view mark : front_end_.comment_marks) comment = std::min(comment, line.find(mark));
      const bool is_remark = line.find_first_not_of(blanks) >= comment;
      output.print(R"(<span data-line="{}"{}>{})", ++number,
                   row++ == faulty_row ? R"( class="fails")"
                   : is_remark         ? R"( class="remark")"
                                       : "",
                   html(line.substr(0, comment)));
      if (comment < line.size()) output.print("<i>{}</i>", html(line.substr(comment)));
      output.write("\n</span>");
    }
  }
  output.write("</code></pre>\n");
}

std::optional<std::size_t> SourceListing::row_of(Place place) const {
  std::optional<std::size_t> row;
  std::size_t first_row = 0;
  for (const SourceFile& file : files_) {
    if (files_.size() == 1 ? place.line > 0 : has_code_at(file, place)) {
      if (row) return std::nullopt;
      row = first_row + place.line - 1;
    }
    first_row += file.lines.size();
  }
  return row;
}

}  // namespace shuffleproof::page
