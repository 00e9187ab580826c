#include "report/json_results.hpp"

#include <fmt/format.h>

#include <utility>

namespace shuffleproof {

void JsonResults::begin(std::string_view key, std::string_view value) {
  close_list();
  output_.write(std::exchange(in_result_, true) ? "\n  },\n" : "[\n");
  output_.print("  {{\n    \"{}\": {}", key, escaped(value, Format::json));
}

void JsonResults::settings(const std::map<std::string, mpz_class>& values) {
  std::vector<std::string> pairs;
  pairs.reserve(values.size());
  for (const auto& [name, value] : values)
    pairs.push_back(fmt::format(R"({}: "{}")", escaped(name, Format::json), value.get_str()));
  if (!pairs.empty()) raw("set", fmt::format("{{{}}}", fmt::join(pairs, ", ")));
}

void JsonResults::begin_shuffle(std::string_view label, const std::optional<RunOfRange>& run,
                                std::optional<Goal> goal) {
  begin("shuffle", run ? run->shuffle : label);
  if (run) settings(run->values);
  if (goal) text("goal", name_of(*goal));
}

bool JsonResults::begin(const ResultHead& result) {
  begin_shuffle(result.shuffle, result.run, result.goal);
  raw("n", std::to_string(result.n));
  if (result.sample) raw("sample", std::to_string(*result.sample));
  subject(result.notes.scope, result.notes.subject, result.notes.call);
  any_texts("assumes", sentences_of(result.notes.assumptions));
  allowance(result.notes.assumptions);
  any_texts("warnings", result.notes.warnings);
  if (!result.failure) return true;

  text("verdict", name_of(result.failure->verdict));
  text("reason", result.failure->reason());
  problem(result.failure->problem);
  if (result.failure->path) fault(*result.failure->path);
  write_failure(output_, Format::json, result);
  return false;
}

void JsonResults::text(std::string_view key, std::string_view value) { raw(key, escaped(value, Format::json)); }

void JsonResults::texts(std::string_view key, const std::vector<std::string>& values) {
  list(key);
  for (const std::string& value : values) item().write(escaped(value, Format::json));
}

void JsonResults::any_text(std::string_view key, std::string_view value) {
  if (!value.empty()) text(key, value);
}

void JsonResults::any_texts(std::string_view key, const std::vector<std::string>& values) {
  if (!values.empty()) texts(key, values);
}

void JsonResults::subject(std::string_view function, std::string_view subject, std::string_view call) {
  any_text("covers", function);
  any_text("subject", subject);
  any_text("call", call);
}

void JsonResults::allowance(const Assumptions& assumptions) {
  if (assumptions.allowance && assumptions.allowance->ratio > 1)
    text("allowance", assumptions.allowance->ratio.get_str());
}

void JsonResults::problem(const Problem& problem) {
  std::string fields;
  if (!problem.source.empty()) fields += fmt::format(R"("source": {}, )", escaped(problem.source, Format::json));
  if (problem.place.line > 0) fields += fmt::format(R"("line": {}, )", problem.place.line);
  if (problem.place.column > 0) fields += fmt::format(R"("column": {}, )", problem.place.column);
  fields += R"("cause": )" + escaped(problem.cause, Format::json);
  if (!problem.remedy.empty()) fields += R"(, "remedy": )" + escaped(problem.remedy, Format::json);
  raw("problem", "{" + fields + "}");
}

void JsonResults::fault(const FaultPath& path) {
  raw("line", std::to_string(path.fault.place.line));
  raw("draws", fmt::format("[{}]", fmt::join(path.draws, ",")));
  text("chance", path.chance.get_str());
  if (path.any_fault) text("any_fault", path.any_fault->get_str());
}

void JsonResults::raw(std::string_view key, std::string_view json) {
  close_list();
  output_.print(",\n    \"{}\": {}", key, json);
}

void JsonResults::list(std::string_view key) {
  raw(key, "[");
  in_list_ = list_is_empty_ = true;
}

Output& JsonResults::item() {
  output_.write(std::exchange(list_is_empty_, false) ? "\n      " : ",\n      ");
  return output_;
}

void JsonResults::close_list() {
  if (std::exchange(in_list_, false)) output_.write(list_is_empty_ ? "]" : "\n    ]");
}

void JsonResults::finish() {
  close_list();
  output_.write(in_result_ ? "\n  }\n]\n" : "[]\n");
}

}  // namespace shuffleproof
