// The tree, the table of paths and the failing path. The script steps the cards through any of these paths.
#include <fmt/format.h>

#include <map>

#include "report/page/sections.hpp"
#include "support/numbers.hpp"

namespace shuffleproof::page {
namespace {

// As JSON; see Step in page.js.
std::string steps_of(const Trace& trace) {
  std::string json = fmt::format(R"([{{"cards":"{}"}})", to_text(trace.first_cards));
  for (const TraceStep& step : trace.steps) {
    json += fmt::format(R"(,{{"line":{},"value":"{}","range":"{} to {}","cards":"{}"}})", step.place.line, step.value,
                        step.lowest, step.highest, to_text(step.cards));
  }
  return json + "]";
}

std::string chip(const Order& order) {
  return fmt::format(R"(<span class="chip" style="background:{}">{}</span>)", colour_of(order), to_text(order));
}

void write_stepper(Output& output, const std::string& listing, int origin) {
  output.print(R"(<div class="stepper" data-listing="{}" data-origin="{}" hidden>
<div class="deck" aria-hidden="true"></div>
<div class="controls"><button type="button" class="back">← Back</button> <button type="button" class="next">Next →</button></div>
<p class="status" aria-live="polite"></p>
</div>
)",
               listing, origin);
}

void write_order_buttons(Output& output, const PathTree& tree) {
  std::map<Order, std::size_t> paths;
  for (const Leaf& leaf : tree.leaves) ++paths[leaf.order];
  output.write(R"(<div class="orders" role="group" aria-label="Light the paths to an order" hidden>)");
  output.write("<span class=\"aside\">Light an order:</span>\n");
  for (const auto& [order, count] : paths) {
    output.print("<button type=\"button\" data-order=\"{}\" aria-pressed=\"false\">{} <small>{}</small></button>\n",
                 to_text(order), chip(order), counted(count, "path"));
  }
  output.write("</div>\n");
}

void write_path_table(Output& output, const PathTree& tree) {
  output.write(
      "<div class=\"path-table\"><table>\n<thead><tr><th>draws</th><th>order</th><th>chance</th></tr></thead>\n"
      "<tbody>\n");
  for (const Leaf& leaf : tree.leaves) {
    const std::string draws = fmt::format("{}", fmt::join(leaf.trace.draws(), " "));
    output.print("<tr data-order=\"{}\" data-steps='{}'><td>{}</td><td>{}</td><td>{}</td></tr>\n", to_text(leaf.order),
                 steps_of(leaf.trace), draws.empty() ? "none" : draws, chip(leaf.order), readable(leaf.chance));
  }
  output.write("</tbody></table></div>\n");
}

void write_tree(Output& output, const TreeResult& tree, const std::string& listing) {
  const Figure figure = draw_tree(tree);
  output.print("<article class=\"walk{}\">\n<figure class=\"tree\">{}</figure>\n",
               figure.width > figures::usual_width ? " wide" : "", inline_svg(figure));
  output.write("<div class=\"tools\">\n");
  write_order_buttons(output, tree.figures);
  write_stepper(output, listing, tree.notes.origin);
  output.write("</div>\n");
  write_path_table(output, tree.figures);
  output.write("</article>\n");
}

void write_failing_path(Output& output, const TraceResult& result, const std::string& listing) {
  const Trace& trace = result.figures;
  const Failure& failure = result.failure.value_or(Failure{});
  const Fault fault = failure.path ? failure.path->fault : Fault{};
  output.print("<article class=\"failing\" data-line=\"{}\" data-cause=\"{}\" data-steps='{}'>\n<div>\n",
               fault.place.line, html(fault.cause), steps_of(trace));
  output.print("<h3>{}: a path that fails</h3>\n<p class=\"fault\">{}.</p>\n", html(result.title()),
               prose(failure.reason));
  if (!trace.steps.empty()) {
    output.write(
        "<table>\n<thead><tr><th>line</th><th>draw</th><th>from</th><th>cards after it</th></tr></thead>\n<tbody>\n");
    for (const TraceStep& step : trace.steps) {
      output.print("<tr><td>{}</td><td>{}</td><td>{} to {}</td><td>{}</td></tr>\n", step.place.line, step.value,
                   step.lowest, step.highest,
                   trace.fault && &step == &trace.steps.back() ? "<b>fails</b>" : to_text(step.cards));
    }
    output.write("</tbody></table>\n");
  }
  output.write("</div>\n");
  if (!trace.first_cards.empty()) write_stepper(output, listing, result.notes.origin);
  output.write("</article>\n");
}

}  // namespace

void write_paths(Output& output, Lectures lectures) {
  for (const Lecture* lecture : lectures) {
    const std::string listing = listing_id(lectures, lecture);
    const TreeResult& tree = lecture->tree.result;
    if (lecture->failing_path) write_failing_path(output, *lecture->failing_path, listing);
    if (!tree.failure) {
      output.write(passed_over(lecture->tree));
      write_tree(output, tree, listing);
      if (lecture->has_other_arrays)
        output.write(
            "<p class=\"absent\">While cards are held in another array, they are shown after those still in the "
            "deck.</p>\n");
    } else if (!lecture->failing_path) {
      output.write(absence(tree));
    }
  }
}

}  // namespace shuffleproof::page
