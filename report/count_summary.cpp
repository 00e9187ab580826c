#include "report/count_summary.hpp"

#include <algorithm>

#include "report/outcome_words.hpp"
#include "report/table.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

std::string paths_text(const Counts& counts) {
  if (!counts.paths) return "endless (it retries)";
  return readable(*counts.paths) + (counts.total_is_paths ? "" : " (unequal chances)");
}

std::string extreme_text(const OrderCount& extreme, const Counts& counts) {
  if (counts.uniform()) return "all alike";
  if (extreme.count == 0) return fmt::format("{} (never)", to_short_text(extreme.order));
  if (!counts.space.wants(extreme.order)) {
    return fmt::format("{} ({}, {})", to_short_text(extreme.order), readable(extreme.count), ruled_out(counts.space));
  }
  const mpq_class ratio = ratio_to_fair(counts, extreme.count);
  return fmt::format("{} ({}, {}x fair)", to_short_text(extreme.order), readable(extreme.count), times_fair(ratio));
}

// What each outcome would get if the total were dealt out evenly. Anything left over proves a bias.
std::string even_share(const Counts& counts) {
  const mpz_class left_over = counts.total % counts.space.wanted();
  return fmt::format("{}, and {} left over", readable(mpz_class(counts.total / counts.space.wanted())),
                     left_over == 0 ? "none" : readable(left_over));
}

struct Summary {
  std::vector<Column> columns{{"", Content::words}};
  Rows rows;
};

Summary side_by_side(std::span<const CountResult* const> results) {
  const int n = results.front()->n;
  const bool has_cases =
      std::ranges::any_of(results, [](const CountResult* result) { return !result->figures.total_is_paths; });
  Summary summary;
  summary.columns[0].heading = fmt::format("n = {}", n);
  for (const CountResult* result : results) summary.columns.push_back({result->shuffle, Content::words});
  const auto add = [&](const std::string& label, auto text_of) {
    std::vector<std::string>& row = summary.rows.emplace_back(1, label);
    for (const CountResult* result : results) row.push_back(text_of(result->figures));
  };
  add("verdict", [](const Counts& counts) { return std::string(name_of(verdict_of(counts))); });
  add("paths", paths_text);
  if (has_cases) add("equal cases", [](const Counts& counts) { return readable(counts.total); });
  const OutcomeSpace& space = results.front()->figures.space;
  const std::string nouns = std::string(space.noun()) + "s";
  add(space.is_every_order() ? fmt::format("orders, {}!", n)
      : space.is_sample()    ? fmt::format("{} of {}", nouns, space.size)
                             : nouns,
      [&](const Counts&) { return readable(space.wanted()); });
  add(fmt::format("{} per {}", has_cases ? "cases" : "paths", space.noun()), even_share);
  add(nouns + " reached", [](const Counts& counts) { return readable(counts.reached); });
  add("likeliest", [](const Counts& counts) { return extreme_text(counts.likeliest.front(), counts); });
  add("rarest", [](const Counts& counts) { return extreme_text(counts.rarest, counts); });
  if (std::ranges::any_of(results, [](const CountResult* result) { return result->figures.unwanted.has_value(); })) {
    add("also comes up",
        [](const Counts& counts) { return counts.unwanted ? extreme_text(*counts.unwanted, counts) : "nothing"; });
  }
  add("total variation", [](const Counts& counts) { return variation_in_words(counts); });
  fit_columns(summary.columns, summary.rows);
  return summary;
}

void write_exact_rows(Output& output, Format format, std::span<const CountResult> results) {
  std::vector<Column> columns{{"shuffle"}, {"n", Content::number}, {"verdict"}};
  for (const char* heading : {"total", "reached", "min", "max", "total_variation"})
    columns.push_back({heading, Content::number});
  if (format == Format::csv) {
    columns.push_back({"reason"});
  } else {
    columns.back().heading = "total variation";
  }
  Rows rows;
  for (const CountResult& result : results) {
    std::vector<std::string> row{result.shuffle, std::to_string(result.n), std::string(name_of(verdict_of(result)))};
    if (const Counts& counts = result.figures; !result.failure) {
      row.insert(row.end(), {counts.total.get_str(), counts.reached.get_str(), counts.rarest.count.get_str(),
                             counts.likeliest.front().count.get_str(), counts.total_variation.get_str()});
    }
    row.resize(columns.size());
    if (format == Format::csv && result.failure) row.back() = result.failure->reason();
    rows.push_back(std::move(row));
  }
  write_table(output, format, std::move(columns), rows);
}

std::string brief(const mpz_class& number) {
  return number < 10'000'000'000'000 ? with_commas(number) : decimal(number);
}

bool continues_sizes(const CountResult& result, const CountResult& next) {
  return next.n > result.n && next.shuffle == result.shuffle;
}

bool continues_runs(const CountResult& result, const CountResult& next) {
  return result.run && next.run && next.n == result.n && next.run->shuffle == result.run->shuffle &&
         next.run->values.size() == 1 && next.run->values > result.run->values;
}

// All are of one shuffle at one size, and differ in one parameter.
void write_rows_of_runs(Output& output, std::span<const CountResult> results) {
  const RunOfRange& first = results.front().run.value();
  std::vector<Column> columns{{first.values.begin()->first, Content::number},
                              {"verdict"},
                              {"reached", Content::number},
                              {"rarest / fair", Content::number},
                              {"likeliest / fair", Content::number},
                              {"variation", Content::list}};
  Rows rows;
  for (const CountResult& result : results) {
    std::vector<std::string> row{result.run.value().values.begin()->second.get_str(),
                                 std::string(name_of(verdict_of(result)))};
    if (const Counts& counts = result.figures; !result.failure) {
      row.insert(row.end(),
                 {brief(counts.reached), times_fair(ratio_to_fair(counts, counts.rarest.count)),
                  times_fair(ratio_to_fair(counts, counts.likeliest.front().count)), rounded_variation(counts, 3)});
    }
    rows.push_back(std::move(row));
  }
  separate(output);
  output.print("{}\n",
               output.painted(fmt::format("{}, n = {}", printable(first.shuffle), results.front().n), Colour::bold));
  write_table(output, Format::text, std::move(columns), rows);
  write_notes(output, results.back().notes);
}

// All are of one shuffle.
void write_readable_rows(Output& output, std::span<const CountResult> results) {
  const bool has_cases = std::ranges::any_of(
      results, [](const CountResult& result) { return !result.failure && !result.figures.total_is_paths; });
  std::vector<Column> columns{{"n", Content::number}, {"verdict"}};
  const OutcomeSpace space = results.back().space();
  const std::string wanted = space.is_every_order() ? "n!" : std::string(space.noun()) + "s";
  for (const char* heading :
       {has_cases ? "cases" : "paths", wanted.c_str(), "left over", "reached", "rarest", "likeliest"}) {
    columns.push_back({heading, Content::number});
  }
  columns.push_back({"variation", Content::list});
  Rows rows;
  for (const CountResult& result : results) {
    std::vector<std::string> row{std::to_string(result.n), std::string(name_of(verdict_of(result)))};
    if (const Counts& counts = result.figures; !result.failure) {
      const mpz_class orders = counts.space.wanted();
      row.insert(row.end(),
                 {brief(counts.total), brief(orders), brief(counts.total % orders), brief(counts.reached),
                  brief(counts.rarest.count), brief(counts.likeliest.front().count), rounded_variation(counts)});
    }
    rows.push_back(std::move(row));
  }
  separate(output);
  output.print("{}\n", output.painted(printable(results.front().shuffle), Colour::bold));
  write_table(output, Format::text, std::move(columns), rows);
  write_notes(output, results.back().notes);
}

}  // namespace

void write_closing_summary(Output& output, std::span<const CountResult* const> results) {
  for (std::span<const CountResult* const> rest = results; !rest.empty();) {
    std::size_t fitting = 1;
    while (fitting < rest.size() && rest[fitting]->figures.space == rest[0]->figures.space &&
           text_width(side_by_side(rest.first(fitting + 1)).columns) <= output.width())
      ++fitting;
    const Summary summary = side_by_side(rest.first(fitting));
    separate(output);
    write_table(output, Format::text, summary.columns, summary.rows);
    rest = rest.subspan(fitting);
  }
  for (const CountResult* result : results) {
    if (!result->notes.subject.empty()) output.write_wrapped("About " + result->title() + ".", 0, 2);
    write_notes(output, result->notes);
  }
}

void write_summary_rows(Output& output, Format format, std::span<const CountResult> results) {
  if (format != Format::text) write_exact_rows(output, format, results);
  while (!results.empty()) {
    std::size_t count = 1;
    const bool are_runs = results.size() > 1 && continues_runs(results[0], results[1]);
    while (count < results.size() && (are_runs ? continues_runs : continues_sizes)(results[count - 1], results[count]))
      ++count;
    const std::span<const CountResult> of_one_shuffle = results.first(count);
    const auto has_figures = [](const CountResult& result) { return !result.failure; };
    if (format == Format::text && std::ranges::any_of(of_one_shuffle, has_figures))
      (are_runs ? write_rows_of_runs : write_readable_rows)(output, of_one_shuffle);
    for (const CountResult& result : of_one_shuffle) write_failure(output, format, result);
    results = results.subspan(count);
  }
}

}  // namespace shuffleproof
