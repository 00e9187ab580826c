#include "report/paths_writer.hpp"

#include <array>

#include "report/cell_text.hpp"
#include "report/outcome_words.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

void write_json(ResultStream& stream, const PathsStyle& style, const ResultHead& head, const PathList& paths) {
  Output& output = stream.output;
  JsonResults& json = stream.json;
  json.begin(head);
  json.list("paths");
  CellText text;
  paths.for_each([&](const Path& path) {
    if (style.to && path.order != *style.to) return;
    json.item().write(R"({"draws": [)");
    output.write(text.draws(path.draws, ','));
    output.write(R"(], "order": [)");
    output.write(text.order(path.order, ','));
    output.write(R"(], "probability": ")");
    output.write(path.chance.text);
    output.write(R"("})");
  });
}

}  // namespace

void write_paths(ResultStream& stream, const PathsStyle& style, const ResultHead& head, const PathList& paths) {
  if (stream.format == Format::json) return write_json(stream, style, head, paths);

  Output& output = stream.output;
  const bool is_text = stream.format == Format::text;
  const std::string_view blank = answer_blank(stream.format);
  const std::size_t order_width = std::max(outcome_width(head.space()), style.blank ? blank.size() : 0);
  if (is_text) separate(output);
  TableWriter table = stream.table(
      head, {{"draws", Content::list, paths.widest_draws()},
             {stream.format == Format::csv ? "order" : outcome_noun(head.space()), Content::list, order_width},
             {"probability", Content::list}});
  CellText draws;
  CellText order;
  std::uint64_t listed = 0;
  mpq_class chance;
  paths.for_each([&](const Path& path) {
    if (style.to && path.order != *style.to) return;
    ++listed;
    if (style.to) chance += path.chance.value;
    table.row(std::array{draws.draws(path.draws), style.blank ? blank : order.order(path.order),
                         style.blank ? blank : std::string_view(path.chance.text)});
  });
  table.finish();
  if (!is_text || style.blank) return;

  separate(output);
  std::string summary = fmt::format("{}: {}", head.title(), counted(listed, "path"));
  if (style.to) summary += fmt::format(" to {}, with chance {} in all", to_text(*style.to), readable(chance));
  output.write_wrapped(summary + (paths.leaves_out_tries() ? ". Tries that fail and draw again are left out." : "."), 0,
                       2);
  write_notes(output, head.notes);
}

}  // namespace shuffleproof
