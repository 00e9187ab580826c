#include "report/page/page.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <vector>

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
  std::string_view for_other_goals;  // in place of the introduction, if not empty; {0} is "set", say
  void (*write)(Output&, Lectures);
  bool (*has_only_a_fault)(const Lecture&) = nullptr;  // so that this section has nothing to show of it
};

bool has_no_counts(const Lecture& lecture) { return lecture.distribution.result.is_faulty(); }
bool has_no_positions(const Lecture& lecture) { return lecture.positions.result.is_faulty(); }
bool has_no_growth(const Lecture& lecture) { return lecture.growth.size() < 2 && lecture.failing_path; }

constexpr std::array sections{
    Section{"paths", "Paths", "Every path",
            "Each draw is a fork, so each run of the program is one path through a tree. The cards start in order, "
            "and the leaf at the end of a path is the order that it deals.",
            "Each draw is a fork, so each run of the program is one path through a tree. The cards start in order, "
            "and the leaf at the end of a path is its result.",
            write_paths},
    Section{"counts", "Counts", "Count the paths",
            "Add up the paths that end in each order. A fair shuffle gives every one of the <i>n</i>! orders the same "
            "chance, so it meets the dashed line everywhere. Orange is too likely, and blue is too rare.",
            "Add up the paths that end in each {0}. A fair program gives every {0} the same chance, so it meets the "
            "dashed line everywhere. Orange is too likely, and blue is too rare.",
            write_counts, has_no_counts},
    Section{"pigeonholes", "Pigeonholes", "Could it have been fair?",
            "Deal the paths out among the orders as evenly as they will go. If any are left over, no program with so "
            "many equally likely paths can be fair. If none are, that alone proves nothing.",
            "Deal the paths out among the {0}s as evenly as they will go. If any are left over, no program with so "
            "many equally likely paths can be fair. If none are, that alone proves nothing.",
            write_pigeonholes, has_no_counts},
    Section{"growth", "Growth", "More cards",
            "Does a bias fade as the deck grows? Each point is an exact count of all <i>n</i>! orders. The total "
            "variation is the most by which the chance of any event differs from its fair chance.",
            "Does a bias fade as the deck grows? Each point is an exact count of all the {0}s. The total "
            "variation is the most by which the chance of any event differs from its fair chance.",
            write_growth, has_no_growth},
    Section{"positions", "Positions", "Where each card lands",
            "A real deck has too many orders to count, but the chance of each card in each position can still be "
            "found exactly. Any pattern proves a bias. <strong>A flat map proves nothing:</strong> a single cut has a "
            "flat map, and reaches only <i>n</i> orders.",
            "Even where the {0}s are too many to count, the chances of each card alone can be found exactly. A card "
            "that is favoured proves a bias. <strong>Even chances prove nothing:</strong> each card can have its fair "
            "chance while some {0}s never come up.",
            write_positions, has_no_positions},
    Section{"proof", "Proof", "The proof",
            "Nothing on this page was sampled. A verdict of uniform, biased or faulty is given only after a small, "
            "separate checker has gone through its proof in exact arithmetic.",
            "", write_proofs},
};

// What all the shuffles should make equally likely: "order" or "set", say, or "outcome" if their goals differ.
std::string_view noun_of(Lectures lectures) {
  std::set<std::string_view> nouns;
  for (const Lecture& lecture : lectures) {
    const DistributionResult& counted = lecture.distribution.result;
    nouns.insert(counted.failure ? name_of(lecture.goal) : counted.space().noun());
  }
  return nouns.size() == 1 ? *nouns.begin() : "outcome";
}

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
  std::vector<Section> shown(sections.begin(), sections.end());
  std::erase_if(shown, [&](const Section& section) {
    return section.has_only_a_fault != nullptr && std::ranges::all_of(lectures, section.has_only_a_fault);
  });
  for (const Section& section : shown) output.print(R"(<a href="#{}">{}</a> )", section.id, section.link);
  output.write(
      "</nav>\n</header>\n<main>\n<section id=\"programs\">\n<h2 class=\"unseen\">Programs and verdicts</h2>\n");
  write_programs(output, lectures);
  for (const CheckResult& input : left_out) {
    output.print("<p class=\"absent\"><b>{}</b> is left out: {}</p>\n", html(input.shuffle), prose(input.reason));
  }
  output.write("</section>\n");
  const std::string_view noun = noun_of(lectures);
  for (const Section& section : shown) {
    const bool is_usual = noun == name_of(Goal::order) || section.for_other_goals.empty();
    output.print("<section id=\"{}\">\n<h2>{}</h2>\n<p class=\"introduction\">{}</p>\n", section.id, section.heading,
                 fmt::format(fmt::runtime(is_usual ? section.introduction : section.for_other_goals), noun));
    section.write(output, lectures);
    output.write("</section>\n");
  }
  output.print(
      "</main>\n<footer>Made by <code>shuffleproof report</code>. Every fraction is exact; decimals are rounded from "
      "exact values.</footer>\n<script type=\"module\">\n{}</script>\n</body>\n</html>\n",
      script);
}

}  // namespace shuffleproof
