#include "report/page/page.hpp"

#include <array>
#include <set>

#include "report/page/sections.hpp"

namespace shuffleproof {
namespace page {
namespace {

constexpr std::string_view style_sheet =
#include "page.css.inc"
    ;
constexpr std::string_view script =
#include "page.js.inc"
    ;

struct Section {
  std::string_view id;
  std::string_view link;
  std::string_view heading;
  std::string_view introduction;
  void (*write)(Output&, Lectures);
};

constexpr std::array sections{
    Section{"paths", "Paths", "Every path",
            "Each draw is a fork, so each run of the program is one path through a tree. The cards start in order, "
            "and the leaf at the end of a path is the order that it deals.",
            write_paths},
    Section{"counts", "Counts", "Count the paths",
            "Add up the paths that end in each order. A fair shuffle gives every one of the <i>n</i>! orders the same "
            "chance, so it meets the dashed line everywhere. Orange is too likely, and blue is too rare.",
            write_counts},
    Section{"pigeonholes", "Pigeonholes", "Could it have been fair?",
            "Deal the paths out among the orders as evenly as they will go. If any are left over, no program with so "
            "many equally likely paths can be fair. If none are, that alone proves nothing.",
            write_pigeonholes},
    Section{"growth", "Growth", "More cards",
            "Does a bias fade as the deck grows? Each point is an exact count of all <i>n</i>! orders. The total "
            "variation is the most by which the chance of any event differs from its fair chance.",
            write_growth},
    Section{"positions", "Positions", "Where each card lands",
            "A real deck has too many orders to count, but the chance of each card in each position can still be "
            "found exactly. Any pattern proves a bias. <strong>A flat map proves nothing:</strong> a single cut has a "
            "flat map, and reaches only <i>n</i> orders.",
            write_positions},
    Section{"proof", "Proof", "The proof",
            "Nothing on this page was sampled. A verdict of uniform, biased or faulty is given only after a small, "
            "separate checker has gone through its proof in exact arithmetic.",
            write_proofs},
};

// By the names of the files, if those are few, short and different.
std::string question_about(Lectures lectures) {
  constexpr std::size_t most_named = 3;
  constexpr std::size_t longest_names = 60;
  std::set<std::string> different;
  std::string names;
  for (const Lecture& lecture : lectures) {
    const std::string name = lecture.source.name.substr(lecture.source.name.rfind('/') + 1);
    names += (names.empty() ? "" : &lecture == &lectures.back() ? " and " : ", ") + name;
    different.insert(name);
  }
  if (lectures.size() <= most_named && different.size() == lectures.size() && display_width(names) <= longest_names) {
    return fmt::format("{} {} fair?", lectures.size() == 1 ? "Is" : "Are", names);
  }
  if (lectures.size() == 1) return "Is this shuffle fair?";
  return fmt::format("Which of these {} shuffles are fair?", lectures.size());
}

}  // namespace
}  // namespace page

void write_page(Output& output, std::span<const Lecture> lectures, std::span<const CheckResult> left_out) {
  using namespace page;
  output.print(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<title>{0}</title>
<link rel="icon" href="data:,">
<style>
{1}</style>
</head>
<body>
<header>
<h1>{0}</h1>
<nav aria-label="Sections">)",
               html(question_about(lectures)), style_sheet);
  for (const Section& section : sections) output.print(R"(<a href="#{}">{}</a> )", section.id, section.link);
  output.write(
      "</nav>\n</header>\n<main>\n<section id=\"programs\">\n<h2 class=\"unseen\">Programs and verdicts</h2>\n");
  write_programs(output, lectures);
  for (const CheckResult& input : left_out) {
    output.print("<p class=\"absent\"><b>{}</b> is left out: {}</p>\n", html(input.shuffle), prose(input.reason));
  }
  output.write("</section>\n");
  for (const Section& section : sections) {
    output.print("<section id=\"{}\">\n<h2>{}</h2>\n<p class=\"introduction\">{}</p>\n", section.id, section.heading,
                 section.introduction);
    section.write(output, lectures);
    output.write("</section>\n");
  }
  output.print(
      "</main>\n<footer>Made by <code>shuffleproof report</code>. Every fraction is exact; decimals are rounded from "
      "exact values.</footer>\n<script type=\"module\">\n{}</script>\n</body>\n</html>\n",
      script);
}

}  // namespace shuffleproof
