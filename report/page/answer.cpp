#include "report/page/answer.hpp"

#include <fmt/format.h>

#include <utility>

#include "proofs/sentences.hpp"
#include "report/page/markup.hpp"

namespace shuffleproof::page {
namespace {

const std::string& name_as_given(const CheckResult& check) { return check.run ? check.run->shuffle : check.shuffle; }

// A problem may also lie in an option, or in another file.
bool lies_in_program(const Problem& problem, const CheckResult& check) {
  return problem.source.empty() || problem.source == name_as_given(check);
}

std::string attributes_for_editor(const CheckResult& check) {
  std::string attributes = fmt::format(R"(data-shuffle="{}")", html(name_as_given(check)));
  if (check.problem && check.problem->place.line > 0 && lies_in_program(*check.problem, check)) {
    attributes +=
        fmt::format(R"( data-line="{}" data-cause="{}")", check.problem->place.line, html(check.problem->cause));
  }
  if (!check.mended.empty()) attributes += fmt::format(R"( data-mended="{}")", html(check.mended));
  return attributes;
}

// Without the file's name and the excerpt: the editor is beside it, and marks the line.
std::vector<Remark> remarks_on_error(const CheckResult& check) {
  if (!check.problem || !lies_in_program(*check.problem, check)) return {{"Cause", check.reason}};
  const Problem& problem = *check.problem;
  std::vector<Remark> remarks{
      {problem.place.line > 0 ? fmt::format("Line {}", problem.place.line) : "Cause", sentence(problem.cause)}};
  if (!problem.remedy.empty()) remarks.push_back({"Remedy", as_sentence(problem.remedy)});
  return remarks;
}

void write_remarks(Output& output, const std::vector<Remark>& remarks) {
  output.write("<dl>\n");
  std::string_view label;
  for (const Remark& remark : remarks) {
    if (std::exchange(label, remark.label) != remark.label) output.print("<dt>{}</dt>", html(remark.label));
    output.print("<dd>{}</dd>\n", mathematics(remark.text));
  }
  output.write("</dl>\n");
}

}  // namespace

void write_answer(Output& output, const CheckResult& check) {
  output.print("<article class=\"answer {}\" {}>\n", name_of(check.verdict), attributes_for_editor(check));
  output.print("<p class=\"verdict\">{}<strong>{}</strong> {}</p>\n", check.run ? html(check.shuffle) + ": " : "",
               name_of(check.verdict), mathematics(check.headline));
  if (check.verdict == Verdict::error) {
    write_remarks(output, remarks_on_error(check));
  } else {
    write_remarks(output, check.remarks(Detail::brief));
    output.write("<details><summary>In full</summary>\n");
    write_remarks(output, check.remarks(Detail::full));
    output.write("</details>\n");
  }
  output.write("</article>\n");
}

}  // namespace shuffleproof::page
