// One table in any of the table formats: text, CSV, Markdown or LaTeX. Rows stream, and are never held.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "report/format.hpp"
#include "report/output.hpp"

namespace shuffleproof {

enum class Content {
  words,    // any text: escaped, and aligned left
  prose,    // likewise, but sentences, which LaTeX must be told to wrap
  list,     // numbers and spaces that we made: aligned left
  number,   // a number or fraction that we made: aligned right
  drawing,  // for the text format alone; each cell is already as wide as its column
};

struct Column {
  std::string heading;
  Content content = Content::words;
  std::size_t width = 0;  // of the widest cell
};

using Rows = std::vector<std::vector<std::string>>;

// A first column, headed "shuffle", that has one name in every row.
struct NameColumn {
  std::string name;              // empty for no such column
  bool continues_table = false;  // the headings have been written, above the rows of another name
};

class TableWriter {
 public:
  TableWriter(Output& output, Format format, std::vector<Column> columns, NameColumn name_column = {});
  void row(std::span<const std::string_view> cells);
  void finish();

 private:
  void aligned(std::string_view text, const Column& column, bool is_heading);
  void head();
  void make_room_in_tabular(std::span<const std::string_view> cells);
  void line(std::span<const std::string_view> cells, bool is_heading);

  Output& output_;
  Format format_;
  std::vector<Column> columns_;
  std::string name_;
  std::size_t lines_ = 0;        // in the current tabular
  std::size_t owed_spaces_ = 0;  // written only if something follows, so that no line ends in spaces
};

// An empty cell of a worksheet, with room to write in.
constexpr std::string_view answer_blank(Format format) {
  return format == Format::text ? "________" : format == Format::latex ? "\\rule{6em}{0.4pt}" : "";
}

// The width of the text table with these columns.
std::size_t text_width(std::span<const Column> columns);

// Widens the columns to fit the rows.
void fit_columns(std::vector<Column>& columns, const Rows& rows);

// For a table that is small enough to hold; works out the widths.
void write_table(Output& output, Format format, std::vector<Column> columns, const Rows& rows);

}  // namespace shuffleproof
