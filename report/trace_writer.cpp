#include "report/trace_writer.hpp"

#include <fmt/format.h>

#include <array>

#include "report/cell_text.hpp"
#include "report/outcome_words.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

const Order& cards_before(const Trace& trace, std::size_t step) {
  return step == 0 ? trace.first_cards : trace.steps[step - 1].cards;
}

Order moved_cards(const Order& before, const Order& after) {
  Order moved;
  for (std::size_t slot = 0; slot < after.size(); ++slot) {
    if (after[slot] != before[slot]) moved.push_back(after[slot]);
  }
  return moved;
}

// The cards that moved are in brackets. A long deck goes on over several lines.
std::vector<std::string> deck_lines(const Output& output, const Order& before, const Order& after, std::size_t room) {
  const std::size_t digits = std::to_string(before.size()).size();
  const std::size_t lines = (after.size() - 1) / std::max<std::size_t>(1, room / (digits + 2)) + 1;
  const std::size_t per_line = (after.size() + lines - 1) / lines;
  std::vector<std::string> text(lines);
  for (std::size_t slot = 0; slot < after.size(); ++slot) {
    const std::string card = fmt::format("{:>{}}", after[slot] + 1, digits);
    text[slot / per_line] +=
        after[slot] == before[slot] ? " " + card + " " : output.painted("[" + card + "]", Colour::yellow);
  }
  return text;
}

void write_text(Output& output, const TraceResult& result) {
  const Trace& trace = result.figures;
  std::vector<Column> columns{
      {"step", Content::number}, {"line", Content::number}, {"draw", Content::number}, {"from", Content::list}};
  Rows labels{{"start", "", "", ""}};
  for (const TraceStep& step : trace.steps) {
    labels.push_back({std::to_string(labels.size()), std::to_string(step.place.line), std::to_string(step.value),
                      fmt::format("{}..{}", step.lowest, step.highest)});
  }
  fit_columns(columns, labels);
  const std::size_t room = output.width() - std::min(output.width(), text_width(columns) + 2);
  columns.push_back({"cards, with [those that moved]", Content::drawing, room});

  separate(output);
  output.print("{}\n\n", output.painted(result.title(), Colour::bold));
  TableWriter table(output, Format::text, std::move(columns));
  const Order in_order = first_order(result.n);
  for (std::size_t row = 0; row < labels.size(); ++row) {
    std::vector<std::string_view> cells(labels[row].begin(), labels[row].end());
    for (const std::string& line :
         deck_lines(output, row == 0 ? in_order : cards_before(trace, row - 1), cards_before(trace, row), room)) {
      cells.emplace_back(line);
      table.row(cells);
      cells.assign(labels[row].size(), "");
    }
  }
  if (result.failure) return;
  separate(output);
  const OutcomeSpace space = result.space();
  const Order outcome = space.outcome_of(trace.last_cards());
  output.write_wrapped(fmt::format("{}: {}{}", capitalised(outcome_noun(space)), to_text(outcome),
                                   space.wants(outcome) ? "" : ", which is " + ruled_out(space)));
  output.write_wrapped(
      fmt::format("This path has {} and chance {}.", counted(trace.steps.size(), "draw"), readable(trace.chance)));
  write_notes(output, result.notes);
}

void write_json(JsonResults& json, const TraceResult& result) {
  const Trace& trace = result.figures;

  CellText cards;
  CellText moved;
  if (json.begin(result)) {
    json.raw("draws", fmt::format("[{}]", fmt::join(trace.draws(), ",")));
    json.raw("order", fmt::format("[{}]", cards.order(result.space().outcome_of(trace.last_cards()), ',')));
    json.text("probability", trace.chance.get_str());
  }
  json.list("steps");
  for (std::size_t k = 0; k < trace.steps.size(); ++k) {
    const TraceStep& step = trace.steps[k];
    json.item().print(R"({{"line": {}, "draw": {}, "cards": [{}], "moved": [{}]}})", step.place.line, step.value,
                      cards.order(step.cards, ','), moved.order(moved_cards(cards_before(trace, k), step.cards), ','));
  }
}

void write_rows(ResultStream& stream, const TraceResult& result) {
  const Trace& trace = result.figures;
  TableWriter table = stream.table(result, {{"step", Content::number},
                                            {"line", Content::number},
                                            {"draw", Content::number},
                                            {"cards", Content::list},
                                            {"moved", Content::list}});
  CellText cards;
  CellText moved;
  for (std::size_t k = 0; k < trace.steps.size(); ++k) {
    const TraceStep& step = trace.steps[k];
    table.row(std::array<std::string_view, 5>{std::to_string(k + 1), std::to_string(step.place.line),
                                              std::to_string(step.value), cards.order(step.cards),
                                              moved.order(moved_cards(cards_before(trace, k), step.cards))});
  }
  table.finish();
}

}  // namespace

void write_trace(ResultStream& stream, const TraceResult& result) {
  if (stream.format == Format::json) return write_json(stream.json, result);
  if (const bool has_started = !result.figures.first_cards.empty(); has_started && stream.format == Format::text) {
    write_text(stream.output, result);
  } else if (has_started) {
    write_rows(stream, result);
  }
  write_failure(stream.output, stream.format, result);
}

}  // namespace shuffleproof
