#include "report/draws_writer.hpp"

#include "report/json_results.hpp"
#include "report/table.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

void write_text(Output& output, const DrawsResult& result, std::optional<std::uint64_t> at_most) {
  separate(output);
  output.print("{}\n", output.painted(result.title(), Colour::bold));
  output.print("  expected number of draws: {}\n", exactly_and_about(result.figures.expected));
  if (at_most && result.figures.at_most) {
    output.print("  chance of at most {}: {}\n", counted(*at_most, "draw"), exactly_and_about(*result.figures.at_most));
  }
  write_notes(output, result.notes);
}

}  // namespace

void write_draws(Output& output, Format format, std::span<const DrawsResult> results,
                 std::optional<std::uint64_t> at_most) {
  JsonResults json(output);
  Rows rows;
  for (const DrawsResult& result : results) {
    const DrawFigures& figures = result.figures;
    if (format == Format::json) {
      if (!json.begin(result)) continue;
      json.text("expected", figures.expected.get_str());
      if (figures.at_most) json.text("at_most", figures.at_most->get_str());
    } else if (result.failure) {
      write_failure(output, format, result);
    } else if (format == Format::text) {
      write_text(output, result, at_most);
    } else {
      write_notes_aside(output, format, result);
      rows.push_back({result.shuffle, std::to_string(result.n), figures.expected.get_str()});
      if (figures.at_most) rows.back().push_back(figures.at_most->get_str());
    }
  }
  if (format == Format::json) json.finish();
  if (rows.empty()) return;
  std::vector<Column> columns{{"shuffle"}, {"n", Content::number}, {"expected", Content::number}};
  if (at_most)
    columns.push_back({format == Format::csv ? "at_most" : fmt::format("at most {}", *at_most), Content::number});
  write_table(output, format, std::move(columns), rows);
}

}  // namespace shuffleproof
