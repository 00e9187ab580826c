#include "grading/grade_class.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <exception>

#include "grading/feedback.hpp"
#include "grading/workers.hpp"
#include "languages/table.hpp"
#include "support/deadline.hpp"
#include "support/unicode.hpp"

namespace shuffleproof::grading {
namespace {

Grade given_up(const Problem& problem) {
  return {.verdict = Verdict::undecided, .feedback = feedback_on_setback(problem)};
}

Grade grade_of_nothing(const Submission& submission, const StarterCode& starter) {
  // What a limit kept from being read may be a fair shuffle, and so outranks what is plainly wrong.
  const HandedInFile* unread = nullptr;
  Verdict verdict = Verdict::error;
  for (const HandedInFile& file : submission.files) {
    if (!file.setback || verdict == Verdict::undecided) continue;
    if (unread == nullptr || file.setback->verdict == Verdict::undecided) unread = &file;
    verdict = file.setback->verdict;
  }
  const bool has_starter_code =
      std::ranges::count(candidates_of(submission, starter), Standing::starter, &Candidate::standing) > 0;
  return {.verdict = verdict, .feedback = feedback_on_nothing(submission, unread, has_starter_code)};
}

bool earn_the_same(const Finding& one, const Finding& other) {
  return std::ranges::all_of(std::array{Verdict::uniform, Verdict::undecided}, [&](Verdict verdict) {
    return (one.result.verdict == verdict) == (other.result.verdict == verdict);
  });
}

std::string details_of(const CheckResult& result) {
  std::string details;
  for (const Remark& remark : result.remarks()) details += fmt::format("\n{}: {}", remark.label, remark.text);
  return details;
}

Grade grade_of_run(const Submission& submission, const Assignment& assignment, const ShuffleOptions& options) {
  const auto [findings, standing, lacks_asked_function] = search_submission(submission, assignment, options);
  // What was asked for may lie in a file that a limit kept from being read.
  const bool is_stand_in = lacks_asked_function || standing != Standing::own;
  const auto is_past_limit = [](const HandedInFile& file) {
    return file.setback && file.setback->verdict == Verdict::undecided;
  };
  if (findings.empty() || (is_stand_in && std::ranges::any_of(submission.files, is_past_limit)))
    return grade_of_nothing(submission, assignment.starter);

  const Finding& finding = *std::ranges::max_element(findings, {}, &Finding::is_shuffle);
  if (standing == Standing::supplied && !finding.is_shuffle) return grade_of_nothing(submission, assignment.starter);
  if (standing == Standing::supplied) return {.verdict = Verdict::undecided, .feedback = feedback_on_supplied(finding)};
  if (!std::ranges::all_of(findings, [&](const Finding& rival) { return earn_the_same(finding, rival); }))
    return {.verdict = Verdict::undecided, .feedback = feedback_on_rivals(findings)};

  const CheckResult& result = finding.result;
  const auto file = std::ranges::find(submission.files, finding.path, &HandedInFile::path);
  return {.verdict = result.verdict,
          .file = file != submission.files.end() ? file->listed : finding.path,
          .function = finding.call.function,
          .sizes = result.sizes,
          .feedback = feedback_on(finding, lacks_asked_function ? options.function : "") +
                      (assignment.is_verbose ? details_of(result) : ""),
          .certificate = assignment.keeps_certificates && result.certificate ? to_json({&*result.certificate, 1}) : ""};
}

// Over a range of --set, the first failure counts, or else the first run that is undecided.
Grade grade_of_entry(Roster& roster, std::size_t index, const Assignment& assignment, double seconds) try {
  const DeadlineScope scope(Deadline::after(seconds));
  const Submission submission = roster.read(index);
  std::optional<Grade> worst;
  for (const ShuffleOptions& options : assignment.runs) {
    Grade grade = grade_of_run(submission, assignment, options);
    if (assignment.runs.size() > 1 && grade.verdict != Verdict::uniform)
      grade.feedback.insert(0, fmt::format("With {}: ", fmt::join(as_typed({options.parameters}), " ")));
    if (grade.verdict != Verdict::uniform && grade.verdict != Verdict::undecided) return grade;
    if (!worst || worst->verdict == Verdict::uniform) worst = std::move(grade);
  }
  return worst.value_or(Grade{});
} catch (const Error& error) {
  return given_up(error.problem());
} catch (const std::exception& mishap) {
  return given_up({.cause = fmt::format("shuffleproof failed on it ({})", mishap.what())});
}

// A grade crosses from its worker as a byte for the verdict, and then as these texts, each with a NUL behind it.
constexpr std::array texts_of_grade{&Grade::file, &Grade::function, &Grade::sizes, &Grade::feedback,
                                    &Grade::certificate};

std::string packed(const Grade& grade) {
  std::string bytes(1, static_cast<char>(grade.verdict));
  for (const auto text : texts_of_grade)
    bytes += (text == &Grade::certificate ? grade.*text : printable_lines(grade.*text)) + '\0';
  return bytes;
}

Grade unpacked(const std::string& bytes) {
  Grade grade{.verdict = static_cast<Verdict>(bytes.front())};
  const char* next = bytes.c_str() + 1;
  for (const auto text : texts_of_grade) next += (grade.*text = next).size() + 1;
  return grade;
}

}  // namespace

std::vector<Grade> grade_class(Roster& roster, const Assignment& assignment, double seconds_each,
                               const Resources& all) {
  // A worker mostly notices by itself that time is up, and can then say how far it got.
  constexpr double seconds_of_grace = 2;
  std::vector<Grade> grades(roster.size());
  std::size_t finished = 0;
  const auto work = [&](std::size_t index) { return packed(grade_of_entry(roster, index, assignment, seconds_each)); };
  const auto done = [&](std::size_t index, const std::variant<std::string, Problem>& outcome) {
    const Problem* loss = std::get_if<Problem>(&outcome);
    grades[index] = loss != nullptr ? given_up(*loss) : unpacked(std::get<std::string>(outcome));
    grades[index].submission = roster.name(index);
    all.progress(static_cast<double>(++finished) / static_cast<double>(grades.size()));
  };
  for (const FrontEnd& front_end : front_ends()) {
    if (front_end.share_cache != nullptr) front_end.share_cache();
  }
  run_in_workers({roster.size(), all.threads, seconds_each + seconds_of_grace, work, done});
  std::ranges::sort(grades, {}, &Grade::submission);
  return grades;
}

}  // namespace shuffleproof::grading
