#include "report/grade_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "report/json_results.hpp"
#include "report/table.hpp"
#include "support/lines.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

// Fifteen digits give back the decimal that was typed, and hide the error of a sum such as 0.1 + 0.2.
std::string as_points(double points) { return fmt::format("{:.15g}", points); }

class GradeWriter {
 public:
  GradeWriter(Output& output, std::span<const Grade> grades, double points)
      : output_(output), grades_(grades), points_(points) {}

  // Feedback is too long for a cell on a screen, so it stands below its row.
  void text() const {
    Rows rows = rows_without_feedback();
    std::vector<Column> columns = columns_without_feedback();
    fit_columns(columns, rows);
    TableWriter table(output_, Format::text, columns);
    for (std::size_t index = 0; index < rows.size(); ++index) {
      table.row(std::vector<std::string_view>(rows[index].begin(), rows[index].end()));
      for (const std::string_view line : lines_of(grades_[index].feedback)) output_.write_wrapped(printable(line), 4);
    }
    std::vector<std::string> tallies;
    for (const Verdict verdict :
         {Verdict::uniform, Verdict::biased, Verdict::faulty, Verdict::error, Verdict::undecided}) {
      if (count(verdict) > 0) tallies.push_back(fmt::format("{} {}", count(verdict), name_of(verdict)));
    }
    output_.print("\n{}{}{}{}\n", counted(grades_.size(), "submission"), tallies.empty() ? "" : ": ",
                  fmt::join(tallies, ", "), count(Verdict::undecided) > 0 ? " (to mark by hand)" : "");
  }

  void table(Format format) const {
    Rows rows = rows_without_feedback();
    for (std::size_t index = 0; index < rows.size(); ++index) rows[index].push_back(grades_[index].feedback);
    std::vector<Column> columns = columns_without_feedback();
    columns.push_back({"feedback", Content::prose});
    write_table(output_, format, std::move(columns), rows);
  }

  void json() const {
    JsonResults json(output_);
    for (const Grade& grade : grades_) {
      json.begin("submission", grade.submission);
      json.text("verdict", name_of(grade.verdict));
      json.raw("score", grade.verdict == Verdict::undecided ? "null" : score_of(grade));
      json.text("file", grade.file);
      json.text("function", grade.function);
      json.text("sizes", grade.sizes);
      json.text("feedback", grade.feedback);
    }
    json.finish();
  }

  // Gradescope lets a test go without a score only if the whole has one. The format "text" keeps out HTML.
  void gradescope() const {
    const auto quoted = [](std::string_view text) { return escaped(text, Format::gradescope); };
    output_.print("{{\n  \"score\": {},\n", as_points(points_ * static_cast<double>(count(Verdict::uniform))));
    if (count(Verdict::undecided) > 0)
      output_.write("  \"output\": \"This score leaves out work that must be marked by hand.\",\n");
    output_.write("  \"test_name_format\": \"text\",\n  \"test_output_format\": \"text\",\n  \"tests\": [");
    for (const Grade& grade : grades_) {
      output_.print("{}\n    {{\n      \"name\": {},\n", &grade == grades_.data() ? "" : ",", quoted(grade.submission));
      if (grade.verdict != Verdict::undecided) {
        output_.print("      \"status\": \"{}\",\n      \"score\": {},\n",
                      grade.verdict == Verdict::uniform ? "passed" : "failed", score_of(grade));
      }
      output_.print("      \"max_score\": {},\n      \"tags\": [\"{}\"],\n      \"output\": {}\n    }}",
                    as_points(points_), name_of(grade.verdict), quoted(grade.feedback));
    }
    output_.write("\n  ]\n}\n");
  }

  // By the schema of Ant's JUnit task, which demands times. They are fixed, so that one class always gives one text.
  void junit() const {
    const auto xml = [](std::string_view text) { return escaped(text, Format::junit); };
    output_.print(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "  <testsuite name=\"shuffleproof\" package=\"shuffleproof\" id=\"0\" tests=\"{}\" failures=\"{}\" "
        "errors=\"{}\" "
        "skipped=\"{}\" time=\"0\" timestamp=\"1970-01-01T00:00:00\" hostname=\"localhost\">\n    <properties/>\n",
        grades_.size(), count(Verdict::biased) + count(Verdict::faulty), count(Verdict::error),
        count(Verdict::undecided));
    std::string passes;  // a test case that passes has no room for words
    for (const Grade& grade : grades_) {
      output_.print(R"(    <testcase name="{}" classname="shuffleproof" time="0")", xml(grade.submission));
      if (grade.verdict == Verdict::uniform) {
        output_.write("/>\n");
        passes += xml(fmt::format("{}: {}\n", grade.submission, grade.feedback));
      } else if (grade.verdict == Verdict::undecided) {
        output_.print(">\n      <skipped message=\"{}\"/>\n    </testcase>\n", xml(grade.feedback));
      } else {
        output_.print(">\n      <{0} type=\"{1}\" message=\"{2}\">{2}</{0}>\n    </testcase>\n",
                      grade.verdict == Verdict::error ? "error" : "failure", name_of(grade.verdict),
                      xml(grade.feedback));
      }
    }
    output_.print("    <system-out>{}</system-out>\n    <system-err/>\n  </testsuite>\n</testsuites>\n", passes);
  }

 private:
  std::size_t count(Verdict verdict) const { return std::ranges::count(grades_, verdict, &Grade::verdict); }

  std::string score_of(const Grade& grade) const {
    return grade.verdict == Verdict::undecided ? "" : as_points(grade.verdict == Verdict::uniform ? points_ : 0);
  }

  static std::vector<Column> columns_without_feedback() {
    return {{"submission"}, {"verdict"}, {"score", Content::number}, {"file"}, {"function"}, {"sizes"}};
  }

  Rows rows_without_feedback() const {
    Rows rows;
    for (const Grade& grade : grades_) {
      rows.push_back({grade.submission, std::string(name_of(grade.verdict)), score_of(grade), grade.file,
                      grade.function, grade.sizes});
    }
    return rows;
  }

  Output& output_;
  std::span<const Grade> grades_;
  double points_;
};

}  // namespace

void write_grades(Output& output, Format format, std::span<const Grade> grades, double points) {
  const GradeWriter writer(output, grades, points);
  switch (format) {
    case Format::text:
      return writer.text();
    case Format::json:
      return writer.json();
    case Format::gradescope:
      return writer.gradescope();
    case Format::junit:
      return writer.junit();
    default:
      return writer.table(format);
  }
}

}  // namespace shuffleproof
