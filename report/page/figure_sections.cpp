// The sections that are a figure for each shuffle, with its numbers below: counts, pigeonholes, growth and positions.
#include <fmt/format.h>

#include <map>

#include "report/figures/count_charts.hpp"
#include "report/figures/heat_map.hpp"
#include "report/figures/pigeonhole.hpp"
#include "report/outcome_words.hpp"
#include "report/page/sections.hpp"
#include "support/numbers.hpp"

namespace shuffleproof::page {
namespace {

// Says which sizes were passed over for those that the panels show.
template <class Figures>
void write_passed_over(Output& output, Lectures lectures, Part<Figures> Lecture::*member) {
  std::vector<ResultHead> passed_over;
  for (const Lecture& lecture : lectures) {
    if (const std::optional<ResultHead>& wanted = (lecture.*member).passed_over) passed_over.push_back(*wanted);
  }
  output.write(absences(passed_over));
}

// A panel for each shuffle that has the part, and a line for those that have not.
template <class Figures, class WritePanel>
void write_panels(Output& output, Lectures lectures, Part<Figures> Lecture::*member, WritePanel write_panel) {
  std::vector<ResultHead> absent;
  output.write("<div class=\"panels figures\">\n");
  for (const Lecture& lecture : lectures) {
    const Result<Figures>& result = (lecture.*member).result;
    if (result.failure) {
      absent.push_back(result);
      continue;
    }
    output.write("<article>\n");
    write_panel(result);
    output.write("</article>\n");
  }
  output.print("</div>\n{}", absences(absent));
}

void write_fact(Output& output, std::string_view name, std::string_view markup) {
  output.print("<dt>{}</dt><dd>{}</dd>\n", name, markup);
}

void write_count_facts(Output& output, const Counts& counts) {
  const auto extreme = [&](const OrderCount& entry) {
    return fmt::format("<b>{}</b>: {}", to_text(entry.order), amount_in_words(counts, entry.count));
  };
  output.write("<dl>\n");
  if (counts.uniform()) {
    write_fact(output, fmt::format("every {}", counts.space.noun()), amount_in_words(counts, counts.rarest.count));
  } else {
    write_fact(output, "likeliest", extreme(counts.likeliest.front()));
    write_fact(output, "rarest", extreme(counts.rarest));
  }
  if (counts.unwanted) write_fact(output, ruled_out(counts.space), extreme(*counts.unwanted));
  write_fact(output, fmt::format("{}s reached", counts.space.noun()),
             fmt::format("{} of {}", with_commas(counts.reached), with_commas(counts.space.wanted())));
  write_fact(output, "total variation", variation_in_words(counts, 3));
  if (!counts.total_is_paths) {
    write_fact(output, "cases", "all equally likely; a likelier path makes more of them");
  }
  output.write("</dl>\n");
}

void write_count_table(Output& output, const Distribution& distribution) {
  if (distribution.bars.empty()) return;
  const Counts& counts = distribution.counts;
  output.print(
      "<details><summary>The counts as a table</summary><div class=\"scrolls\"><table>\n<thead><tr><th>{}</th>"
      "<th>{}</th><th>chance</th><th>× fair</th></tr></thead>\n<tbody>\n",
      outcome_noun(counts.space), unit_of(counts) + "s");
  for (const OrderCount& bar : distribution.bars) {
    output.print(
        "<tr><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>\n", to_text(bar.order), with_commas(bar.count),
        readable(chance_of(counts, bar.count)),
        counts.space.wants(bar.order) ? times_fair(ratio_to_fair(counts, bar.count)) : ruled_out(counts.space));
  }
  output.write("</tbody></table></div></details>\n");
}

void write_growth_table(Output& output, const Growth& growth) {
  output.print(
      "<details><summary>The numbers for {}</summary><div class=\"scrolls\"><table>\n<thead><tr><th><i>n</i></th>"
      "<th>{}s reached</th><th>rarest × fair</th><th>likeliest × fair</th><th>total variation</th></tr></thead>\n"
      "<tbody>\n",
      html(growth.front().shuffle), growth.back().space().noun());
  for (const DistributionResult& result : growth) {
    const Counts& counts = result.figures.counts;
    output.print("<tr><td>{}</td><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>\n", result.n,
                 with_commas(counts.reached), times_fair(ratio_to_fair(counts, counts.rarest.count)),
                 times_fair(ratio_to_fair(counts, counts.likeliest.front().count)), rounded_variation(counts));
  }
  output.write("</tbody></table></div></details>\n");
}

std::string chance_in_words(const PositionTable& table, PositionTable::Cell cell) {
  const mpq_class chance = table.chance(cell.row, cell.position);
  const mpq_class fair = table.fair_chance(cell.row, cell.position);
  if (chance == 0) return "never";
  if (fair == 0) return readable(chance) + ", where it should never be";
  return fmt::format("{}, which is {}", readable(chance),
                     chance == fair ? "exactly fair" : times_fair(chance / fair, 4) + " times fair");
}

// What the script shows for the cell under the pointer: each different reading once, and an index for each cell.
std::string readings_of(const PositionsResult& result) {
  const PositionTable& table = result.figures;
  std::map<std::string, std::size_t> index_of;
  std::vector<std::string> readings;
  std::vector<std::size_t> cells;
  for (std::size_t row = 0; row < table.weights.size(); ++row) {
    for (std::size_t place = 0; place < table.weights[row].size(); ++place) {
      const auto [entry, is_new] = index_of.try_emplace(chance_in_words(table, {row, place}), readings.size());
      if (is_new) readings.push_back(entry->first);
      cells.push_back(entry->second);
    }
  }
  return fmt::format(R"({{"cards":{},"places":{},"origin":{},"readings":["{}"],"cells":[{}]}})", result.n,
                     table.space.places(), result.notes.origin, fmt::join(readings, R"(",")"), fmt::join(cells, ","));
}

void write_position_panel(Output& output, const PositionsResult& result) {
  const PositionTable& table = result.figures;
  if (table.space.goal == Goal::set) {
    output.print("<figure>{}</figure>\n", inline_svg(draw_positions(result)));
  } else {
    output.print(
        "<figure class=\"heat-map\" data-map='{}'>{}<figcaption>{}<p aria-live=\"polite\" "
        "hidden></p></figcaption></figure>\n",
        readings_of(result), inline_svg(draw_map_alone(result)), inline_svg(draw_legend_alone(result)));
  }
  if (table.is_flat()) return;
  const auto [rarest, likeliest] = table.extremes();
  const auto describe_cell = [&](PositionTable::Cell cell) {
    return fmt::format("card {} {}: {}", cell.row + 1, place_in_words(result, cell.position),
                       chance_in_words(table, cell));
  };
  output.write("<dl>\n");
  write_fact(output, "likeliest", describe_cell(likeliest));
  write_fact(output, "rarest", describe_cell(rarest));
  output.write("</dl>\n");
}

}  // namespace

void write_counts(Output& output, Lectures lectures) {
  std::vector<const DistributionResult*> counted;
  for (const Lecture& lecture : lectures) {
    if (!lecture.distribution.result.failure) counted.push_back(&lecture.distribution.result);
  }
  const std::vector<Figure> drawn = draw_distributions(counted);
  auto figure = drawn.begin();
  write_passed_over(output, lectures, &Lecture::distribution);
  write_panels(output, lectures, &Lecture::distribution, [&](const DistributionResult& result) {
    output.print("<figure>{}</figure>\n<div>\n", inline_svg(*figure++));
    write_count_facts(output, result.figures.counts);
    write_count_table(output, result.figures);
    output.write("</div>\n");
  });
}

void write_pigeonholes(Output& output, Lectures lectures) {
  write_panels(output, lectures, &Lecture::distribution, [&](const DistributionResult& result) {
    output.print("<figure>{}</figure>\n", inline_svg(draw_pigeonhole(result)));
    if (const Counts& counts = result.figures.counts; !counts.total_is_paths) {
      output.print(
          "<p class=\"aside\">{} But the chance of every {} is a whole multiple of {}, so the picture deals out "
          "cases of that chance.</p>\n",
          counts.paths ? "These paths differ in chance."
                       : "This shuffle can draw again and again, so its paths are endless.",
          outcome_noun(counts.space), readable(fraction(1, counts.total)));
    }
  });
}

void write_growth(Output& output, Lectures lectures) {
  std::vector<const Growth*> growths;
  std::vector<ResultHead> ends;
  for (const Lecture& lecture : lectures) {
    if (lecture.growth.size() > 1) growths.push_back(&lecture.growth);
    if (lecture.growth_end) ends.push_back(*lecture.growth_end);
  }
  if (!growths.empty()) {
    output.print("<div class=\"panels\">\n<figure>{}</figure>\n<figure>{}</figure>\n</div>\n",
                 inline_svg(draw_growth(growths, Measure::total_variation)),
                 inline_svg(draw_growth(growths, Measure::likeliest_order)));
    for (const Growth* growth : growths) write_growth_table(output, *growth);
  }
  output.write(absences(ends));
}

void write_positions(Output& output, Lectures lectures) {
  write_passed_over(output, lectures, &Lecture::positions);
  write_panels(output, lectures, &Lecture::positions,
               [&](const PositionsResult& result) { write_position_panel(output, result); });
}

}  // namespace shuffleproof::page
