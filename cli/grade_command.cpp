// `grade`: a row for each submission of a class.
#include <algorithm>
#include <filesystem>

#include "cli/certificate_file.hpp"
#include "cli/commands.hpp"
#include "cli/option_values.hpp"
#include "cli/parameters.hpp"
#include "grading/grade_class.hpp"
#include "languages/table.hpp"
#include "report/grade_writer.hpp"
#include "support/files.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

// The grades of an earlier run may lie beside the submissions, and are then replaced. Nobody's work is.
void protect_submissions(std::string_view option, const std::string& path, const std::string& class_path) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (path.empty() || !fs::is_regular_file(path, ignored)) return;
  const fs::path inside = fs::canonical(path, ignored).lexically_relative(fs::canonical(class_path, ignored));
  if (inside.empty() || *inside.begin() == "..") return;
  const std::string extension = extension_of(inside.string());
  const bool may_be_grades = extension == ".csv" || extension == ".json" || extension == ".xml" || extension == ".md" ||
                             extension == ".tex" || extension == ".txt";
  if (inside.has_parent_path() || !may_be_grades || role_of(inside.string()) != FileRole::other)
    refuse_value(option, path, "that file is part of what is graded", "name another");
}

grading::Assignment assignment_of(const Invocation& invocation, std::size_t submissions) {
  // Each may have all of --max-memory, so that no verdict depends on the number of threads.
  grading::Assignment assignment{.sizes = invocation.sizes,
                                 .resources = {.threads = submissions == 1 ? invocation.resources.threads : 1,
                                               .memory_bytes = invocation.resources.memory_bytes},
                                 .keeps_certificates = !invocation.certificate_path.empty(),
                                 .is_verbose = invocation.verbose};
  for (const RunOfRange& run : runs_of(invocation)) {
    ShuffleOptions& options = assignment.runs.emplace_back(invocation.shuffle_options);
    for (const auto& [name, value] : run.values) options.parameters[name] = value;
  }
  if (!invocation.starter_path.empty())
    assignment.starter = grading::StarterCode(grading::Roster::of_one(invocation.starter_path).read(0));
  return assignment;
}

}  // namespace

ExitStatus run_grade(const Invocation& invocation, Output& output) {
  const std::string& path = invocation.class_path;
  protect_submissions("-o", invocation.output_path, path);
  protect_submissions("--certificate", invocation.certificate_path, path);
  CertificateFile certificate_file(invocation);

  std::vector<std::string> own_files{invocation.output_path, invocation.certificate_path};
  std::erase(own_files, "");
  grading::Roster roster =
      invocation.is_one_submission ? grading::Roster::of_one(path) : grading::Roster::of_class(path, own_files);
  const std::vector<Grade> grades =
      grading::grade_class(roster, assignment_of(invocation, roster.size()),
                           invocation.timeout_seconds.value_or(limits::submission_seconds), invocation.resources);

  std::vector<Certificate> certificates;
  for (const Grade& grade : grades) {
    if (grade.certificate.empty()) continue;
    on_the_side([&] {
      Certificate& saved = certificates.emplace_back(parse_certificates(grade.submission, grade.certificate).front());
      std::get<Source>(saved.subject).name = fmt::format("{}: {}", grade.submission, grade.file);
    });
  }
  certificate_file.save(certificates);
  write_grades(output, invocation.format, grades, invocation.points);
  return ExitStatus::answered;
}

}  // namespace shuffleproof
