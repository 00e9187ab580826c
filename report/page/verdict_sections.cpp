// The sections that open and close the page: each program with its verdict, and the proofs in words.
#include <fmt/format.h>

#include "report/page/listing.hpp"
#include "report/page/sections.hpp"

namespace shuffleproof::page {
namespace {

std::string heading_of(const Lecture& lecture) {
  return fmt::format(R"(<h3>{0} <span class="badge {1}">{1}</span></h3>)", html(lecture.source.name),
                     name_of(lecture.check.verdict));
}

void write_verdict(Output& output, const Lecture& lecture) {
  const CheckResult& check = lecture.check;
  output.print("<p class=\"verdict\">It is <strong>{}{}{}</strong>: {}.</p>\n", name_of(check.verdict),
               check.headline.empty() ? "" : " ", mathematics(check.headline), mathematics(check.brief_reason));
  if (const std::optional<VerdictAtSize>& worse = lecture.worse_than_verdict) {
    output.print("<p class=\"caveat\">But the figures below show that it is <strong>{} {}</strong>.</p>\n",
                 name_of(worse->verdict), mathematics(fmt::format("at n = {}", worse->n)));
  }
  if (!check.subject.empty()) output.print("<p class=\"aside\">About {}.</p>\n", html(check.subject));
  if (!check.call.empty()) output.print("<p class=\"aside\">Call: <code>{}</code></p>\n", html(check.call));
}

template <class Figures>
std::string size_attribute(std::string_view section, const Part<Figures>& part) {
  return part.result.failure ? "" : fmt::format(R"( data-{}="{}")", section, part.result.n);
}

// The sizes that each section has drawn, as -n takes them, so that the playground can save the same figures.
std::string size_attributes(const Lecture& lecture) {
  std::string sizes = size_attribute("paths", lecture.tree) + size_attribute("counts", lecture.distribution) +
                      size_attribute("pigeonholes", lecture.distribution) +
                      size_attribute("positions", lecture.positions);
  if (lecture.growth.size() > 1)
    sizes += fmt::format(R"( data-growth="{}..{}")", lecture.growth.front().n, lecture.growth.back().n);
  return sizes;
}

}  // namespace

void write_programs(Output& output, Lectures lectures) {
  output.write("<div class=\"panels\">\n");
  for (const Lecture& lecture : lectures) {
    const std::optional<RunOfRange>& run = lecture.check.run;
    output.print("<article data-shuffle=\"{}\"{}>{}\n", html(run ? run->shuffle : lecture.source.name),
                 size_attributes(lecture), heading_of(lecture));
    write_verdict(output, lecture);
    const std::optional<Failure> fault = lecture.failing_path ? lecture.failing_path->failure : std::nullopt;
    SourceListing(lecture.source).write(output, listing_id(lectures, lecture), fault ? fault->problem.place : Place{});
    if (const std::vector<std::string> options = as_typed(lecture.source.options); !options.empty()) {
      output.print("<p class=\"aside\">With <code>{}</code></p>\n", html(fmt::to_string(fmt::join(options, " "))));
    }
    output.write("</article>\n");
  }
  output.write("</div>\n");
}

void write_proofs(Output& output, Lectures lectures) {
  output.write("<div class=\"panels\">\n");
  for (const Lecture& lecture : lectures) {
    output.print("<article class=\"proof\">{}\n", heading_of(lecture));
    for (const Remark& remark : lecture.check.remarks()) {
      output.print("<p><b>{}:</b> {}</p>\n", html(remark.label), mathematics(sentence(remark.text)));
    }
    output.write("</article>\n");
  }
  output.write("</div>\n");
}

}  // namespace shuffleproof::page
