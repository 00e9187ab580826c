// The tree, the table of paths and the failing path. The script steps the cards through any of these paths.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "report/outcome_words.hpp"
#include "report/page/listing.hpp"
#include "report/page/sections.hpp"
#include "support/numbers.hpp"

namespace shuffleproof::page {
namespace {

// The listing that a stepper copies, and marks a row of.
struct Program {
  SourceListing listing;
  std::string id;

  std::string json_row(Place place) const {
    const std::optional<std::size_t> row = listing.row_of(place);
    return row ? std::to_string(*row) : "null";
  }
};

// As JSON; see Step in page.js.
std::string steps_of(const Trace& trace, const Program& program) {
  std::string json = fmt::format(R"([{{"cards":"{}"}})", to_text(trace.first_cards));
  for (const TraceStep& step : trace.steps) {
    json += fmt::format(R"(,{{"line":{},"row":{},"value":"{}","range":"{} to {}","cards":"{}"}})", step.place.line,
                        program.json_row(step.place), step.value, step.lowest, step.highest, to_text(step.cards));
  }
  return json + "]";
}

std::string chip(const Order& order, const OutcomeSpace& space) {
  return fmt::format(R"(<span class="chip" style="background:{}">{}</span>)", colour_of(order, space), to_text(order));
}

void write_stepper(Output& output, const Program& program, const ResultHead& result) {
  output.print(R"(<div class="stepper" data-listing="{}" data-origin="{}" data-noun="{}" hidden>
<div class="deck" aria-hidden="true"></div>
<div class="controls"><button type="button" class="back">← Back</button> <button type="button" class="next">Next →</button></div>
<p class="status" aria-live="polite"></p>
</div>
)",
               program.id, result.notes.origin, outcome_noun(result.space()));
}

void write_order_buttons(Output& output, const PathTree& tree, const OutcomeSpace& space) {
  const std::string one = (space.goal == Goal::set || space.is_sample() ? "a " : "an ") + outcome_noun(space);
  std::map<Order, std::size_t> paths;
  for (const Leaf& leaf : tree.leaves) ++paths[leaf.order];
  output.print(R"(<div class="orders" role="group" aria-label="Light the paths to {}" hidden>)", one);
  output.print("<span class=\"aside\">Light {}:</span>\n", one);
  for (const auto& [order, count] : paths) {
    output.print("<button type=\"button\" data-order=\"{}\" aria-pressed=\"false\">{} <small>{}</small></button>\n",
                 to_text(order), chip(order, space), counted(count, "path"));
  }
  output.write("</div>\n");
}

void write_path_table(Output& output, const PathTree& tree, const OutcomeSpace& space, const Program& program) {
  output.print(
      "<div class=\"path-table\"><table>\n<thead><tr><th>draws</th><th>{}</th><th>chance</th></tr></thead>\n<tbody>\n",
      outcome_noun(space));
  for (const Leaf& leaf : tree.leaves) {
    const std::string draws = fmt::format("{}", fmt::join(leaf.trace.draws(), " "));
    output.print("<tr data-order=\"{}\" data-steps='{}'><td>{}</td><td>{}</td><td>{}</td></tr>\n", to_text(leaf.order),
                 steps_of(leaf.trace, program), draws.empty() ? "none" : draws, chip(leaf.order, space),
                 readable(leaf.chance));
  }
  output.write("</tbody></table></div>\n");
}

void write_tree(Output& output, const TreeResult& tree, const Program& program) {
  const Figure figure = draw_tree(tree);
  output.print("<article class=\"walk{}\">\n<figure class=\"tree\">{}</figure>\n",
               figure.width > figures::usual_width ? " wide" : "", inline_svg(figure));
  output.write("<div class=\"tools\">\n");
  write_order_buttons(output, tree.figures, tree.space());
  write_stepper(output, program, tree);
  output.write("</div>\n");
  write_path_table(output, tree.figures, tree.space(), program);
  output.write("</article>\n");
}

std::string with_moves_marked(const Order& before, const Order& after) {
  std::vector<std::string> cards;
  for (std::size_t slot = 0; slot < after.size(); ++slot) {
    const int card = after[slot] + 1;
    cards.push_back(after[slot] == before[slot] ? std::to_string(card) : fmt::format("<mark>{}</mark>", card));
  }
  return fmt::format("{}", fmt::join(cards, " "));
}

// A path that fails, or one that stands in for a tree.
void write_lone_path(Output& output, const TraceResult& result, const Program& program) {
  const Trace& trace = result.figures;
  const std::string title = html(figures::title_of(result));
  if (const std::optional<Failure>& failure = result.failure) {
    output.print("<article class=\"lone-path failing\" data-row=\"{}\" data-cause=\"{}\" data-steps='{}'>\n<div>\n",
                 program.json_row(failure->problem.place), html(failure->problem.cause), steps_of(trace, program));
    output.print("<h3>{}: a path that fails</h3>\n<p class=\"fault\">{}</p>\n", title,
                 prose(sentence(failure->reason())));
  } else {
    const std::string outcome = to_text(result.space().outcome_of(trace.last_cards()));
    output.print("<article class=\"lone-path\" data-order=\"{}\" data-steps='{}'>\n<div>\n", outcome,
                 steps_of(trace, program));
    output.print("<h3>{}: one of its paths</h3>\n<p>This path has chance {}, and deals the {} <b>{}</b>.</p>\n", title,
                 readable(trace.chance), outcome_noun(result.space()), outcome);
  }
  if (!trace.steps.empty()) {
    output.write(
        "<table>\n<thead><tr><th>line</th><th>draw</th><th>from</th><th>cards after it</th></tr></thead>\n<tbody>\n");
    const Order* before = &trace.first_cards;
    for (const TraceStep& step : trace.steps) {
      output.print(
          "<tr><td>{}</td><td>{}</td><td>{} to {}</td><td>{}</td></tr>\n", step.place.line, step.value, step.lowest,
          step.highest,
          trace.fault && &step == &trace.steps.back() ? "<b>fails</b>" : with_moves_marked(*before, step.cards));
      before = &step.cards;
    }
    output.write("</tbody></table>\n");
  }
  output.write("</div>\n");
  if (!trace.first_cards.empty()) write_stepper(output, program, result);
  output.write("</article>\n");
}

// Says where cards that are outside the deck are shown.
void write_note_on_cards(Output& output, const Lecture& lecture, const ResultHead& shown) {
  if (shown.sample) {
    output.print(
        "<p class=\"aside\">Between draws, the cards that {} still needs are shown first, and those that it has "
        "dropped last. The last step shows only its {}.</p>\n",
        html(shown.shuffle), outcome_noun(shown.space()));
  } else if (lecture.has_other_arrays) {
    output.print(
        "<p class=\"aside\">While {} holds cards in another array, they are shown after those still in the deck.</p>\n",
        html(shown.shuffle));
  }
}

bool shows_cards_between_draws(const PathTree& tree) {
  return std::ranges::any_of(tree.leaves, [](const Leaf& leaf) { return leaf.trace.steps.size() > 1; });
}

}  // namespace

void write_paths(Output& output, Lectures lectures) {
  for (const Lecture& lecture : lectures) {
    const Program program{SourceListing(lecture.source), listing_id(lectures, lecture)};
    const TreeResult& tree = lecture.tree.result;
    if (lecture.failing_path) write_lone_path(output, *lecture.failing_path, program);
    if (!tree.failure) {
      if (const std::optional<ResultHead>& wanted = lecture.tree.passed_over) output.write(absences({&*wanted, 1}));
      write_tree(output, tree, program);
      if (shows_cards_between_draws(tree.figures)) write_note_on_cards(output, lecture, tree);
    } else if (!lecture.failing_path) {
      output.write(absences(std::vector<ResultHead>{tree}));
    }
    if (lecture.one_path) {
      write_lone_path(output, *lecture.one_path, program);
      write_note_on_cards(output, lecture, *lecture.one_path);
    }
  }
}

}  // namespace shuffleproof::page
