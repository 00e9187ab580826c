#include "report/positions_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>

#include "report/json_results.hpp"
#include "report/table.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

using FractionRow = std::vector<std::string>;

// Reducing large fractions costs more than finding them, so rows are reduced in parallel, a batch at a time.
void for_each_row(const PositionTable& table, int threads,
                  const std::function<void(std::size_t, FractionRow&)>& visit) {
  constexpr std::size_t batch = 64;
  const std::size_t cards = table.weights.size();
  for (std::size_t first = 0; first < cards; first += batch) {
    std::vector<FractionRow> rows(std::min(batch, cards - first));
    parallel_for(rows.size(), cards > batch ? threads : 1, [&](std::size_t k, int) {
      for (std::size_t position = 0; position < cards; ++position)
        rows[k].push_back(table.chance(first + k, position).get_str());
    });
    for (std::size_t k = 0; k < rows.size(); ++k) visit(first + k, rows[k]);
  }
}

void write_fractions(Output& output, Format format, const PositionsResult& result, int threads) {
  const std::size_t width = format == Format::text ? 2 * result.figures.total.get_str().size() + 1 : 0;
  std::vector<Column> columns{{format == Format::csv ? "card" : "card \\ position", Content::number}};
  for (int position = 0; position < result.n; ++position) {
    columns.push_back({std::to_string(position + result.notes.origin), Content::number, width});
  }
  if (format == Format::text && text_width(columns) > output.width()) return;
  if (format == Format::text) separate(output);
  TableWriter table(output, format, std::move(columns));
  for_each_row(result.figures, threads, [&](std::size_t card, FractionRow& row) {
    row.insert(row.begin(), std::to_string(card + 1));
    table.row(std::vector<std::string_view>(row.begin(), row.end()));
  });
  table.finish();
}

// Five shades in equal steps from the fair chance, the last ones reaching as far as the table does on that side.
class Shades {
 public:
  Shades(const Output& output, const mpq_class& fair, const mpq_class& least, const mpq_class& most)
      : output_(output), fair_(fair) {
    bounds_ = {fair - (fair - least) / 2, fair - (fair - least) / 8, fair + (most - fair) / 8,
               fair + (most - fair) / 2};
  }

  std::string of(const mpz_class& weight, std::size_t width) const {
    const auto below = [&](std::size_t bound) { return weight < bounds_[bound]; };
    const auto above = [&](std::size_t bound) { return weight > bounds_[bound]; };
    return swatch(below(0) ? 0 : below(1) ? 1 : above(3) ? 4 : above(2) ? 3 : 2, width);
  }

  std::string legend() const {
    std::string text = "times the fair chance:  " + swatch(0, 2);
    for (std::size_t k = 0; k < bounds_.size(); ++k)
      text += fmt::format(" {} {}", times_fair(bounds_[k] / fair_), swatch(k + 1, 2));
    return text;
  }

 private:
  std::string swatch(std::size_t shade, std::size_t width) const {
    constexpr std::array<std::string_view, 5> marks{"·", "░", "▒", "▓", "█"};
    constexpr std::array colours{26, 111, 254, 215, 166};  // blue to orange, which colour-blind readers can tell apart
    if (output_.has_colour()) return fmt::format("\x1b[48;5;{}m{:{}}\x1b[0m", colours[shade], "", width);
    std::string text;
    for (std::size_t k = 0; k < width; ++k) text += marks[shade];
    return text;
  }

  const Output& output_;
  mpq_class fair_;
  std::array<mpq_class, 4> bounds_;
};

void write_map(Output& output, const PositionsResult& result, const Shades& shades) {
  constexpr std::size_t margin = 7;
  const auto cards = static_cast<std::size_t>(result.n);
  const std::size_t room = std::max(output.width(), 2 * margin) - margin;
  const std::size_t stride = (cards + room - 1) / room;
  const std::size_t cell_width = 2 * cards <= room ? 2 : 1;
  std::string ruler;
  const std::size_t label_every = cards <= 9 ? 1 : 10;
  for (std::size_t column = 0; column * stride < cards; column += label_every) {
    const std::string label = std::to_string(column * stride + result.notes.origin);
    if (column * cell_width + label.size() <= room) ruler = fmt::format("{:{}}{}", ruler, column * cell_width, label);
  }
  output.print("{:{}}position{}\n", "", margin,
               stride > 1 ? fmt::format(" (one card and position in {} shown)", stride) : "");
  output.print("{:>5}  {}\n", "card", ruler);
  for (std::size_t card = 0; card < cards; card += stride) {
    output.print("{:>5}  ", card + 1);
    for (std::size_t position = 0; position < cards; position += stride) {
      output.write(shades.of(result.figures.weights[card][position], cell_width));
    }
    output.write("\n");
  }
}

void write_text(Output& output, const PositionsResult& result, int threads) {
  const PositionTable& table = result.figures;
  const auto [rarest, likeliest] = table.extremes();
  const auto weight_at = [&](PositionTable::Cell cell) -> const mpz_class& {
    return table.weights[cell.row][cell.position];
  };
  const Shades shades(output, fraction(table.total, result.n), weight_at(rarest), weight_at(likeliest));
  output.print("{}: the chance of each card in each position\n\n", output.painted(result.title(), Colour::bold));
  write_map(output, result, shades);
  const bool is_flat = weight_at(rarest) == weight_at(likeliest);
  if (!is_flat) output.print("\n{}\n", shades.legend());
  write_fractions(output, Format::text, result, threads);

  separate(output);
  const auto describe_cell = [&](std::string_view heading, PositionTable::Cell cell) {
    const mpq_class chance = table.chance(cell.row, cell.position);
    output.write_wrapped(fmt::format("{}: card {} in position {}, with chance {}, which is {} times the fair 1/{}.",
                                     heading, cell.row + 1, cell.position + result.notes.origin, readable(chance),
                                     times_fair(chance * result.n, 5), result.n));
  };
  if (is_flat) {
    output.write_wrapped(
        fmt::format("Every card has chance exactly {} in every position. A flat table does not prove a "
                    "shuffle fair, for a simple cut has one too; `check` decides.",
                    readable(fraction(1, result.n))));
  } else {
    describe_cell("Likeliest", likeliest);
    describe_cell("Rarest", rarest);
  }
  write_notes(output, result.notes);
}

}  // namespace

void write_positions(Output& output, Format format, const PositionsResult& result, int threads) {
  if (format == Format::text) return write_text(output, result, threads);
  if (format != Format::json) return write_fractions(output, format, result, threads);
  JsonResults json(output);
  json.begin(result);
  json.list("probabilities");
  for_each_row(result.figures, threads,
               [&](std::size_t, const FractionRow& row) { json.item().print("[\"{}\"]", fmt::join(row, "\", \"")); });
  json.finish();
}

}  // namespace shuffleproof
