#include "report/page/answer.hpp"

#include <fmt/format.h>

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
std::string error_in_words(const CheckResult& check) {
  if (!check.problem) return check.reason;
  Problem problem = *check.problem;
  if (lies_in_program(problem, check)) problem.source.clear();
  problem.excerpt.clear();
  return problem.message();
}

void write_remarks(Output& output, const std::vector<Remark>& remarks) {
  output.write("<dl>\n");
  for (const Remark& remark : remarks)
    output.print("<dt>{}</dt><dd>{}</dd>\n", html(remark.label), mathematics(remark.text));
  output.write("</dl>\n");
}

}  // namespace

void write_answer(Output& output, const CheckResult& check) {
  output.print("<article class=\"answer {}\" {}>\n", name_of(check.verdict), attributes_for_editor(check));
  output.print("<p class=\"verdict\">{}<strong>{}</strong> {}</p>\n", check.run ? html(check.shuffle) + ": " : "",
               name_of(check.verdict), mathematics(check.headline));
  if (check.verdict == Verdict::error) {
    output.print("<p>{}</p>\n", prose(sentence(error_in_words(check))));
  } else {
    write_remarks(output, check.remarks(Detail::brief));
    output.write("<details><summary>In full</summary>\n");
    write_remarks(output, check.remarks(Detail::full));
    output.write("</details>\n");
  }
  output.write("</article>\n");
}

}  // namespace shuffleproof::page
