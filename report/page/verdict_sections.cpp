// The sections that open and close the page: each program with its verdict, and the proofs in words.
#include <algorithm>
#include <cctype>

#include "report/page/sections.hpp"

namespace shuffleproof::page {
namespace {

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

std::string sentence(std::string text) {
  if (text.starts_with("at ") || text.starts_with("the ")) text[0] = static_cast<char>(std::toupper(text[0]));
  return text.ends_with('.') ? text : text + '.';
}

std::string heading_of(const Lecture& lecture) {
  return fmt::format(R"(<h3>{0} <span class="badge {1}">{1}</span></h3>)", html(lecture.source.name),
                     name_of(lecture.check.verdict));
}

}  // namespace

std::string listing_id(Lectures lectures, const Lecture* lecture) {
  return fmt::format("listing-{}", std::ranges::find(lectures, lecture) - lectures.begin() + 1);
}

void write_programs(Output& output, Lectures lectures) {
  output.write("<div class=\"panels\">\n");
  for (const Lecture* lecture : lectures) {
    const CheckResult& check = lecture->check;
    output.print("<article>{}\n<p class=\"verdict\">It is <strong>{}{}{}</strong>: {}.</p>\n", heading_of(*lecture),
                 name_of(check.verdict), check.headline.empty() ? "" : " ", mathematics(check.headline),
                 mathematics(without_size(check.reason, check.headline)));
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
      output.print("<p><b>{}.</b> {}</p>\n", html(remark.label), mathematics(sentence(remark.text)));
    }
    output.write("</article>\n");
  }
  output.write("</div>\n");
}

}  // namespace shuffleproof::page
