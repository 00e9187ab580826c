#include "report/positions_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>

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
      for (int position = 0; position < table.space.places(); ++position)
        rows[k].push_back(table.chance(first + k, position).get_str());
    });
    for (std::size_t k = 0; k < rows.size(); ++k) visit(first + k, rows[k]);
  }
}

void write_fractions(ResultStream& stream, const PositionsResult& result, int threads) {
  Output& output = stream.output;
  const Format format = stream.format;
  const bool is_set = result.figures.space.goal == Goal::set;
  const std::size_t width = format == Format::text ? 2 * result.figures.total.get_str().size() + 1 : 0;
  std::vector<Column> columns{{format == Format::csv || is_set ? "card" : "card \\ position", Content::number}};
  for (int position = 0; position < result.figures.space.places(); ++position) {
    columns.push_back({is_set ? "taken" : std::to_string(position + result.notes.origin), Content::number, width});
  }
  if (format == Format::text && text_width(columns) > output.width()) return;
  if (format == Format::text) separate(output);
  TableWriter table = stream.table(result, std::move(columns));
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

  // Where the goal wants no card, any chance at all is too much.
  std::string of_unwanted(const mpz_class& weight, std::size_t width) const {
    return weight == 0 ? std::string(width, ' ') : swatch(4, width);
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
  const auto places = static_cast<std::size_t>(result.figures.space.places());
  const std::size_t room = std::max(output.width(), 2 * margin) - margin;
  const std::size_t stride = (cards + room - 1) / room;
  const std::size_t place_stride = (places + room - 1) / room;
  const std::size_t cell_width = 2 * places <= room ? 2 : 1;
  std::string ruler;
  const std::size_t label_every = places <= 9 ? 1 : 10;
  for (std::size_t column = 0; column * place_stride < places; column += label_every) {
    const std::string label = std::to_string(column * place_stride + result.notes.origin);
    if (column * cell_width + label.size() <= room) ruler = fmt::format("{:{}}{}", ruler, column * cell_width, label);
  }
  output.print("{:{}}position{}\n", "", margin,
               stride > 1
                   ? fmt::format(" (one card{} in {} shown)", place_stride == stride ? " and position" : "", stride)
                   : "");
  output.print("{:>5}  {}\n", "card", ruler);
  for (std::size_t card = 0; card < cards; card += stride) {
    output.print("{:>5}  ", card + 1);
    for (std::size_t position = 0; position < places; position += place_stride) {
      const mpz_class& weight = result.figures.weights[card][position];
      const bool is_wanted = card != position || result.figures.fair_chance(card, position) != 0;
      output.write(is_wanted ? shades.of(weight, cell_width) : shades.of_unwanted(weight, cell_width));
    }
    output.write("\n");
  }
}

// A set has no positions, so each card has one chance: that of being taken.
void write_bars(Output& output, const PositionTable& table) {
  constexpr int longest_bar = 30;
  const mpq_class most = table.chance(table.extremes().likeliest.row, 0);
  Rows rows;
  for (std::size_t card = 0; card < table.weights.size(); ++card) {
    const mpq_class chance = table.chance(card, 0);
    std::string bar;
    for (mpz_class left(chance * longest_bar / most + mpq_class(1, 2)); left > 0; --left) bar += "█";
    rows.push_back({std::to_string(card + 1), readable(chance), times_fair(chance / fair_chance_in(table)), bar});
  }
  write_table(output, Format::text,
              {{"card", Content::number}, {"taken", Content::number}, {"times fair", Content::list}, {""}}, rows);
}

void write_extremes(Output& output, const PositionsResult& result) {
  const PositionTable& table = result.figures;
  const mpq_class fair = fair_chance_in(table);
  const auto describe_cell = [&](std::string_view heading, PositionTable::Cell cell) {
    const mpq_class chance = table.chance(cell.row, cell.position);
    output.write_wrapped(fmt::format("{}: card {} {}, with chance {}, which is {} times the fair {}.", heading,
                                     cell.row + 1, place_in_words(result, cell.position), readable(chance),
                                     times_fair(chance / fair, 5), readable(fair)));
  };
  if (!table.is_flat()) {
    describe_cell("Likeliest", table.extremes().likeliest);
    describe_cell("Rarest", table.extremes().rarest);
  } else if (table.space.goal == Goal::set) {
    output.write_wrapped(
        fmt::format("Every card is taken with chance exactly {}. That does not prove every set equally likely, for the "
                    "top cards after a simple cut have it too; `check` decides.",
                    readable(fair)));
  } else if (needs_whole_deck(table.space.goal)) {
    output.write_wrapped(
        fmt::format("Every card has chance exactly {} in every position but its own. A flat table does not prove a "
                    "shuffle fair; `check` decides.",
                    readable(fair)));
  } else {
    output.write_wrapped(
        fmt::format("Every card has chance exactly {} in every position. A flat table does not prove a shuffle fair, "
                    "for a simple cut has one too; `check` decides.",
                    readable(fair)));
  }
}

void write_text(ResultStream& stream, const PositionsResult& result, int threads) {
  Output& output = stream.output;
  const PositionTable& table = result.figures;
  separate(output);
  output.print("{}: {}\n\n", output.painted(result.title(), Colour::bold), subject_of_table(table.space));
  if (table.space.goal == Goal::set) {
    write_bars(output, table);
  } else {
    const auto [rarest, likeliest] = table.extremes();
    const mpq_class fair = fair_chance_in(table) * table.total;
    const Shades shades(output, fair, table.weights[rarest.row][rarest.position],
                        std::max<mpq_class>(fair, table.weights[likeliest.row][likeliest.position]));
    write_map(output, result, shades);
    if (!table.is_flat()) output.print("\n{}\n", shades.legend());
    write_fractions(stream, result, threads);
  }
  separate(output);
  write_extremes(output, result);
  write_notes(output, result.notes);
}

}  // namespace

std::string place_in_words(const PositionsResult& result, std::size_t place) {
  return result.figures.space.goal == Goal::set ? "taken" : fmt::format("in position {}", place + result.notes.origin);
}

std::string_view subject_of_table(const OutcomeSpace& space) {
  if (space.goal == Goal::set) return "the chance that each card is taken";
  return space.is_sample() ? "the chance of each card in each place of the sample"
                           : "the chance of each card in each position";
}

mpq_class fair_chance_in(const PositionTable& table) {
  return table.space.fair_chance(table.space.cards > 1 ? 1 : 0, 0);
}

void write_positions(ResultStream& stream, const PositionsResult& result, int threads) {
  if (stream.format == Format::text) return write_text(stream, result, threads);
  if (stream.format != Format::json) return write_fractions(stream, result, threads);
  JsonResults& json = stream.json;
  json.begin(result);
  json.list("probabilities");
  for_each_row(result.figures, threads,
               [&](std::size_t, const FractionRow& row) { json.item().print("[\"{}\"]", fmt::join(row, "\", \"")); });
}

}  // namespace shuffleproof
