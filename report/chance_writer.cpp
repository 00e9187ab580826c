#include "report/chance_writer.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "report/figures/chance_chart.hpp"
#include "report/json_results.hpp"
#include "report/table.hpp"
#include "support/numbers.hpp"
#include "support/unicode.hpp"

namespace shuffleproof {
namespace {

// With enough digits to show how it differs from the fair figure, if a few more will do.
std::string beside(const mpq_class& number, const mpq_class& fair) {
  constexpr int usual_digits = 7;
  if (number == fair || decimal(number, usual_digits) != decimal(fair, usual_digits)) return exactly_and_about(number);
  return fmt::format("{}, which is {} {} than fair", exactly_and_about(number), decimal(abs(number - fair), 2),
                     number > fair ? "more" : "less");
}

void write_distribution(Output& output, const std::vector<ValueChance>& distribution) {
  const auto shown = [](const mpq_class& chance) { return readable(chance); };
  Rows rows;
  for (const ValueChance& row : distribution) {
    rows.push_back({std::to_string(row.value), shown(row.chance), shown(row.fair_chance),
                    row.fair_chance == 0 ? "" : times_fair(row.chance / row.fair_chance)});
  }
  output.write("\n");
  write_table(output, Format::text,
              {{"value", Content::number},
               {"chance", Content::number},
               {"if fair", Content::number},
               {"times fair", Content::number}},
              rows);
}

void write_text(Output& output, const ChanceResult& result, std::string_view question) {
  const ChanceFigures& figures = result.figures;
  separate(output);
  output.print("{}\n", output.painted(result.title(), Colour::bold));
  output.print("  {} {}: {}\n", figures.is_condition ? "chance that" : "mean of", printable(question),
               beside(figures.mean, figures.fair_mean));
  output.print("  if it were fair: {}\n", exactly_and_about(figures.fair_mean));
  if (result.notes.origin != 0) output.write("  In the question, positions count from 0.\n");
  if (!figures.is_condition && figures.distribution.empty()) output.write("  The distribution is out of reach.\n");
  write_notes(output, result.notes);
  if (!figures.is_condition && !figures.distribution.empty()) write_distribution(output, figures.distribution);
}

void write_json(JsonResults& json, const ChanceFigures& figures, std::string_view question) {
  json.text("question", question);
  json.text("mean", figures.mean.get_str());
  json.text("fair_mean", figures.fair_mean.get_str());
  const auto list = [&](std::string_view key, mpq_class ValueChance::*chance) {
    constexpr std::int64_t greatest_exact_double = std::int64_t{1} << 53;
    json.list(key);
    for (const ValueChance& row : figures.distribution) {
      const char* quote = row.value > greatest_exact_double || row.value < -greatest_exact_double ? "\"" : "";
      if (row.*chance != 0)
        json.item().print(R"({{"value": {0}{1}{0}, "probability": "{2}"}})", quote, row.value, (row.*chance).get_str());
    }
  };
  if (figures.distribution.empty()) return;
  list("distribution", &ValueChance::chance);
  list("fair_distribution", &ValueChance::fair_chance);
}

// A row for each value, or one for the mean alone where there is no distribution to show.
void add_rows(Rows& rows, const ChanceResult& result) {
  const ChanceFigures& figures = result.figures;
  const std::vector<std::string> head{result.shuffle, std::to_string(result.n), figures.mean.get_str(),
                                      figures.fair_mean.get_str()};
  if (figures.is_condition) return rows.push_back(head);
  const auto add = [&](std::initializer_list<std::string> cells) {
    std::vector<std::string>& row = rows.emplace_back(head);
    row.insert(row.end(), cells);
  };
  if (figures.distribution.empty()) add({"", "", ""});
  for (const ValueChance& row : figures.distribution)
    add({std::to_string(row.value), row.chance.get_str(), row.fair_chance.get_str()});
}

}  // namespace

void write_chances(Output& output, Format format, std::span<const ChanceResult> results, std::string_view question) {
  JsonResults json(output);
  Rows rows;
  std::vector<const ChanceResult*> drawn;
  for (const ChanceResult& result : results) {
    if (format == Format::json) {
      if (json.begin(result)) write_json(json, result.figures, question);
    } else if (result.failure) {
      write_failure(output, format, result);
    } else if (format == Format::text) {
      write_text(output, result, question);
    } else {
      write_notes_aside(output, format, result);
      format == Format::svg ? drawn.push_back(&result) : add_rows(rows, result);
    }
  }
  if (format == Format::json) json.finish();
  if (format == Format::svg) write_svg(output, draw_chances(drawn, question));
  if (rows.empty()) return;
  const bool is_csv = format == Format::csv;
  std::vector<Column> columns{{"shuffle"},
                              {"n", Content::number},
                              {"mean", Content::number},
                              {is_csv ? "fair_mean" : "fair mean", Content::number},
                              {"value", Content::number},
                              {"probability", Content::number},
                              {is_csv ? "fair_probability" : "fair probability", Content::number}};
  columns.resize(rows.front().size());
  write_table(output, format, std::move(columns), rows);
}

}  // namespace shuffleproof
