#include "report/page/page.hpp"

#include <algorithm>
#include <array>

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

std::string title_of(Lectures lectures) {
  constexpr std::size_t most_named = 3;
  if (lectures.size() > most_named) return fmt::format("Which of these {} shuffles are fair?", lectures.size());
  std::string names;
  for (const Lecture* lecture : lectures) {
    names += names.empty() ? "" : lecture == lectures.back() ? " and " : ", ";
    names += lecture->source.name.substr(lecture->source.name.rfind('/') + 1);
  }
  return fmt::format("{} {} fair?", lectures.size() == 1 ? "Is" : "Are", names);
}

void write_listing(Output& output, const Source& source, const std::string& id) {
  output.print(R"(<pre class="listing" id="{}" tabindex="0" role="group" aria-label="The program"><code>)", id);
  std::string_view rest = source.text;
  if (constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF"; rest.starts_with(byte_order_mark)) {
    rest.remove_prefix(byte_order_mark.size());
  }
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    const std::size_t comment =
        source.language == Language::program ? std::min({line.find('#'), line.find("//"), line.size()}) : line.size();
    const bool is_remark = line.find_first_not_of(" \t\r") >= comment;
    output.print(R"(<span data-line="{}"{}>{})", number, is_remark ? R"( class="remark")" : "",
                 html(line.substr(0, comment)));
    if (comment < line.size()) output.print("<i>{}</i>", html(line.substr(comment)));
    output.write("\n</span>");
  }
  output.write("</code></pre>\n");
}

// The options that change what the listing means.
void write_options(Output& output, const ShuffleOptions& options) {
  std::string text;
  for (const auto& [name, value] : options.parameters) text += fmt::format(" --set {}={}", name, value.get_str());
  if (options.rand_max) text += fmt::format(" --rand-max {}", *options.rand_max);
  for (const std::string& macro : options.macros) text += " -D " + macro;
  if (!text.empty()) output.print("<p class=\"aside\">With <code>{}</code></p>\n", html(text.substr(1)));
}

// As prose, with the n^n and n >= 3 of a terminal set as a book would set them.
std::string mathematics(std::string_view text) {
  struct Sign {
    std::string_view typed;
    std::string_view set;
  };
  std::string result = prose(text);
  for (const Sign sign : {Sign{"n &gt;= ", "n&nbsp;≥&nbsp;"}, Sign{"n = ", "n&nbsp;=&nbsp;"},
                          Sign{" * ... * ", " × … × "}, Sign{" * 1/", " × 1/"}}) {
    for (std::size_t at = 0; (at = result.find(sign.typed, at)) != std::string::npos; at += sign.set.size()) {
      result.replace(at, sign.typed.size(), sign.set);
    }
  }
  for (std::size_t at = 0; (at = result.find('^', at)) != std::string::npos; ++at) {
    const bool is_bracketed = result[at + 1] == '(';
    const std::size_t start = at + (is_bracketed ? 2 : 1);
    const std::size_t end =
        std::min(result.size(), result.find_first_not_of(is_bracketed ? "0123456789kn+-* " : "0123456789kn", start));
    if (end == start || (is_bracketed && result[end] != ')')) continue;
    result.replace(at, end - at + (is_bracketed ? 1 : 0), "<sup>" + result.substr(start, end - start) + "</sup>");
  }
  return result;
}

std::string heading_of(const Lecture& lecture) {
  return fmt::format(R"(<h3>{0} <span class="badge {1}">{1}</span></h3>)", html(lecture.source.name),
                     name_of(lecture.check.verdict));
}

}  // namespace

std::string prose(std::string_view text) {
  std::string result = html(text);
  for (std::size_t open = 0, close = 0;
       (open = result.find('`')) != std::string::npos && (close = result.find('`', open + 1)) != std::string::npos;) {
    result.replace(close, 1, "</code>").replace(open, 1, "<code>");
  }
  return result;
}

std::string absence(const ResultHead& result) {
  if (!result.failure) return "";
  const std::string why = result.failure->verdict == Verdict::faulty
                              ? R"(is faulty, so there is nothing to show; see <a href="#paths">its failing path</a>)"
                              : "is out of reach: " + prose(result.failure->reason);
  return fmt::format("<p class=\"absent\"><b>{}</b> at <i>n</i> = {} {}.</p>\n", html(result.shuffle), result.n, why);
}

std::string listing_id(Lectures lectures, const Lecture* lecture) {
  return fmt::format("listing-{}", std::ranges::find(lectures, lecture) - lectures.begin() + 1);
}

void write_programs(Output& output, Lectures lectures) {
  output.write("<div class=\"panels\">\n");
  for (const Lecture* lecture : lectures) {
    const CheckResult& check = lecture->check;
    output.print("<article>{}\n<p class=\"verdict\">It is <strong>{}{}{}</strong>: {}.</p>\n", heading_of(*lecture),
                 name_of(check.verdict), check.headline.empty() ? "" : " ", mathematics(check.headline),
                 mathematics(check.reason));
    if (!check.subject.empty()) output.print("<p class=\"aside\">About {}.</p>\n", html(check.subject));
    write_listing(output, lecture->source, listing_id(lectures, lecture));
    write_options(output, lecture->source.options);
    output.write("</article>\n");
  }
  output.write("</div>\n");
}

void write_proofs(Output& output, Lectures lectures) {
  output.write("<div class=\"panels\">\n");
  for (const Lecture* lecture : lectures) {
    output.print("<article class=\"proof\">{}\n", heading_of(*lecture));
    for (const Remark& remark : lecture->check.remarks()) {
      output.print("<p><b>{}.</b> {}{}</p>\n", html(remark.label), mathematics(remark.text),
                   remark.text.ends_with('.') ? "" : ".");
    }
    output.write("</article>\n");
  }
  output.write("</div>\n");
}

}  // namespace page

void write_page(Output& output, std::span<const Lecture> lectures) {
  using namespace page;
  std::vector<const Lecture*> readable;
  for (const Lecture& lecture : lectures) {
    if (lecture.is_readable()) readable.push_back(&lecture);
  }
  if (readable.empty()) return;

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
               html(title_of(readable)), style_sheet);
  for (const Section& section : sections) output.print(R"(<a href="#{}">{}</a> )", section.id, section.link);
  output.write(
      "</nav>\n</header>\n<main>\n<section id=\"programs\">\n<h2 class=\"unseen\">Programs and verdicts</h2>\n");
  write_programs(output, readable);
  for (const Lecture& lecture : lectures) {
    if (lecture.is_readable()) continue;
    output.print("<p class=\"absent\"><b>{}</b> is left out: {}</p>\n", html(lecture.source.name),
                 prose(lecture.check.reason));
  }
  output.write("</section>\n");
  for (const Section& section : sections) {
    output.print("<section id=\"{}\">\n<h2>{}</h2>\n<p class=\"introduction\">{}</p>\n", section.id, section.heading,
                 section.introduction);
    section.write(output, readable);
    output.write("</section>\n");
  }
  output.print(
      "</main>\n<footer>Made by <code>shuffleproof report</code>. Every fraction is exact; decimals are rounded from "
      "exact values.</footer>\n<script type=\"module\">\n{}</script>\n</body>\n</html>\n",
      script);
}

}  // namespace shuffleproof
