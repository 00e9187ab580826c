#include "report/table.hpp"

#include <algorithm>

namespace shuffleproof {
namespace {

constexpr std::size_t gap = 2;

// A tabular cannot break across pages, so a long table is a series of them.
constexpr std::size_t lines_in_a_tabular = 40;
constexpr std::size_t letters_in_a_line_of_prose = 32;  // or more, in half the width of an article

bool needs_escaping(const Column& column) {
  return column.content == Content::words || column.content == Content::prose;
}

struct Punctuation {
  std::string_view before;
  std::string_view between;
  std::string_view after;
};

Punctuation punctuation_of(Format format) {
  switch (format) {
    case Format::csv:
      return {"", ",", "\n"};
    case Format::markdown:
      return {"| ", " | ", " |\n"};
    default:
      return {"", " & ", " \\\\\n"};
  }
}

}  // namespace

TableWriter::TableWriter(Output& output, Format format, std::vector<Column> columns, NameColumn name_column)
    : output_(output), format_(format), columns_(std::move(columns)), name_(std::move(name_column.name)) {
  if (!name_.empty()) columns_.insert(columns_.begin(), {"shuffle"});
  fit_columns(columns_, {});
  if (!name_column.continues_table) head();
}

void TableWriter::head() {
  std::vector<std::string_view> headings;
  std::string alignments;
  for (const Column& column : columns_) {
    headings.emplace_back(column.heading);
    const bool right = column.content == Content::number;
    alignments += format_ == Format::latex ? (right ? "r" : "l") : (right ? " ---: |" : " --- |");
  }
  if (format_ == Format::latex) output_.print("\\begin{{tabular}}{{{}}}\n\\hline\n", alignments);
  const bool has_headings = std::ranges::any_of(headings, [](std::string_view heading) { return !heading.empty(); });
  if (has_headings || format_ != Format::text) line(headings, true);
  if (format_ == Format::latex) output_.write("\\hline\n");
  if (format_ == Format::markdown) output_.print("|{}\n", alignments);
}

void TableWriter::make_room_in_tabular(std::span<const std::string_view> cells) {
  std::size_t lines = 1;
  for (std::size_t k = 0; k < cells.size(); ++k) {
    if (columns_[k].content == Content::prose) lines += cells[k].size() / letters_in_a_line_of_prose;
  }
  if (lines_ > 0 && lines_ + lines > lines_in_a_tabular) {
    finish();
    output_.write("\n");
    head();
    lines_ = 0;
  }
  lines_ += lines;
}

void TableWriter::row(std::span<const std::string_view> cells) {
  std::vector<std::string_view> with_name;
  if (!name_.empty()) {
    with_name.emplace_back(name_);
    with_name.insert(with_name.end(), cells.begin(), cells.end());
    cells = with_name;
  }
  if (format_ == Format::latex) make_room_in_tabular(cells);
  line(cells, false);
}

void TableWriter::line(std::span<const std::string_view> cells, bool is_heading) {
  if (format_ == Format::text) {
    owed_spaces_ = 0;
    for (std::size_t k = 0; k < cells.size(); ++k) aligned(cells[k], columns_[k], is_heading);
    return output_.write("\n");
  }
  const Punctuation punctuation = punctuation_of(format_);
  for (std::size_t k = 0; k < cells.size(); ++k) {
    output_.write(k == 0 ? punctuation.before : punctuation.between);
    if (format_ == Format::latex && !is_heading && columns_[k].content == Content::prose) {
      output_.print(R"(\parbox[t]{{0.5\linewidth}}{{\raggedright {}\strut}})", escaped(cells[k], format_));
    } else if (is_heading || needs_escaping(columns_[k])) {
      output_.write(escaped(cells[k], format_));
    } else {
      output_.write(cells[k]);
    }
  }
  output_.write(punctuation.after);
}

void TableWriter::aligned(std::string_view text, const Column& column, bool is_heading) {
  std::string made;
  std::size_t width = text.size();
  if (is_heading || needs_escaping(column)) {
    made = escaped(text, format_);
    width = display_width(made);
    if (is_heading && !text.empty()) made = output_.painted(made, Colour::bold);
    text = made;
  } else if (column.content == Content::drawing) {
    const std::size_t end = text.find_last_not_of(' ') + 1;
    width = column.width - (text.size() - end);
    text = text.substr(0, end);
  }
  const std::size_t padding = column.width - std::min(width, column.width);
  const bool right = column.content == Content::number;
  if (right) owed_spaces_ += padding;
  if (!text.empty()) {
    constexpr std::string_view spaces = "                ";
    for (; owed_spaces_ > 0; owed_spaces_ -= std::min(owed_spaces_, spaces.size()))
      output_.write(spaces.substr(0, owed_spaces_));
    output_.write(text);
  }
  owed_spaces_ += gap + (right ? 0 : padding);
}

void TableWriter::finish() {
  if (format_ == Format::latex) output_.write("\\hline\n\\end{tabular}\n");
}

std::size_t text_width(std::span<const Column> columns) {
  std::size_t width = 0;
  for (const Column& column : columns) width += gap + std::max(column.width, display_width(column.heading));
  return width - gap;
}

void fit_columns(std::vector<Column>& columns, const Rows& rows) {
  for (Column& column : columns) column.width = std::max(column.width, display_width(column.heading));
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t k = 0; k < row.size(); ++k) {
      if (columns[k].content != Content::drawing) columns[k].width = std::max(columns[k].width, display_width(row[k]));
    }
  }
}

void write_table(Output& output, Format format, std::vector<Column> columns, const Rows& rows) {
  fit_columns(columns, rows);
  TableWriter table(output, format, std::move(columns));
  for (const std::vector<std::string>& row : rows) table.row(std::vector<std::string_view>(row.begin(), row.end()));
  table.finish();
}

}  // namespace shuffleproof
