#include "report/proof_writers.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "proofs/proved_sizes.hpp"
#include "proofs/size_set.hpp"
#include "report/cell_text.hpp"
#include "report/count_figures.hpp"
#include "report/json_results.hpp"
#include "report/remarks.hpp"
#include "report/table.hpp"
#include "support/lines.hpp"

namespace shuffleproof {
namespace {

std::string_view name_of(Validity validity) { return validity_names[static_cast<std::size_t>(validity)]; }

void write_text(Output& output, const CheckResult& result, Detail detail) {
  const Colour colour = colour_of(result.verdict, Verdict::uniform);
  write_headline(output, result.shuffle, name_of(result.verdict), colour, result.headline);
  if (result.verdict == Verdict::error) return;
  for (const Remark& remark : result.remarks(detail)) write_remark(output, remark.label, remark.text);
}

// The cells under "subject" and "warnings".
void add_notes(std::vector<std::string>& row, const std::string& subject, const std::string& call,
               const std::vector<std::string>& warnings) {
  row.push_back(call.empty() ? subject : fmt::format("{}; call: {}", subject, call));
  row.push_back(fmt::format("{}", fmt::join(warnings, " ")));
}

// Scripts read CSV, so its columns are fixed. A document leaves out the last two while they are empty.
void write_rows_with_notes(Output& output, Format format, std::vector<Column> columns, Rows rows) {
  if (rows.empty()) return;
  columns.insert(columns.end(), {{"subject"}, {"warnings", Content::prose}});
  const auto ends_empty = [](const std::vector<std::string>& row) { return row.back().empty(); };
  for (int left = 2; left > 0 && format != Format::csv && std::ranges::all_of(rows, ends_empty); --left) {
    columns.pop_back();
    for (std::vector<std::string>& row : rows) row.pop_back();
  }
  write_table(output, format, std::move(columns), rows);
}

std::string json_of(const OrderCount& entry, const Counts& counts) {
  return fmt::format(R"({{"n": {}, "order": [{}], "probability": "{}"}})", counts.cards,
                     CellText().order(entry.order, ','), chance_of(counts, entry.count).get_str());
}

void write_json(JsonResults& json, const CheckResult& result) {
  json.begin_shuffle(result.shuffle, result.run, result.goal);
  json.subject(result.function, result.subject, result.call);
  json.text("verdict", name_of(result.verdict));
  json.text("sizes", result.sizes);
  json.text("reason", result.reason);
  if (result.problem) json.problem(*result.problem);
  json.any_text("argument", result.argument);
  json.any_text("scope", result.scope);
  if (result.size_out_of_reach) json.text("out_of_reach", std::to_string(*result.size_out_of_reach));
  if (result.smallest_failing_size) json.raw("smallest_failing_n", std::to_string(*result.smallest_failing_size));
  json.any_text("witness", result.witness);
  if (const std::optional<Counts>& counts = result.witness_counts) {
    json.raw("likeliest", json_of(counts->likeliest.front(), *counts));
    json.raw("rarest", json_of(counts->rarest, *counts));
  }
  json.any_text("bias", result.bias);
  if (result.other_goal) json.any_text("meets", name_of(*result.other_goal));
  json.any_text("like", result.look_alike);
  json.any_text("mistake", result.mistake);
  json.any_text("remedy", result.remedy);
  json.any_text("mended", result.mended);
  if (result.fault) json.fault(*result.fault);
  json.texts("assumes", result.assumes);
  json.allowance(result.assumptions);
  json.any_texts("warnings", result.warnings);
}

void write_text(Output& output, const VerifyResult& result) {
  const Colour colour = colour_of(result.validity, Validity::valid);
  write_headline(output, result.file, name_of(result.validity), colour, "");
  if (result.validity == Validity::error) return;
  write_remark(output, result.theorem ? "Established" : "Cause", result.reason);
  const auto* source = std::get_if<Source>(&result.subject);
  if (!result.theorem) return;

  if (!result.notes.subject.empty()) write_remark(output, "About", result.notes.subject);
  if (!result.notes.call.empty()) write_remark(output, "Call", result.notes.call);
  if (!result.options.empty()) write_remark(output, "Options", fmt::format("{}", fmt::join(result.options, " ")));
  for (const std::string& assumption : sentences_of(result.notes.assumptions))
    write_remark(output, "Assumes", assumption);
  for (const std::string& warning : result.notes.warnings) write_remark(output, "Warning", warning);
  if (source == nullptr) return;
  write_remark(output, "Program", fmt::format("the text below, labelled '{}'", printable(source->name)));
  for (const std::string_view line : lines_of(source->text)) {
    const std::string shown = printable(line);
    output.print("    |{}{}\n", shown.empty() ? "" : " ", shown);
  }
}

void write_json(JsonResults& json, const VerifyResult& result) {
  json.begin("file", result.file);
  json.text("verdict", name_of(result.validity));
  json.text("reason", result.reason);
  if (result.problem) json.problem(*result.problem);
  if (!result.theorem) return;
  json.list("claims");
  for (const kernel::Claim& claim : result.theorem->claims()) {
    json.item().print(R"({{"verdict": "{}", "sizes": "{}"{}}})", kernel::name_of(claim.outcome),
                      to_text(SizeSet{claim.sizes}),
                      claim.goal == Goal::order ? "" : fmt::format(R"(, "goal": "{}")", name_of(claim.goal)));
  }
  if (const auto* sides = std::get_if<Sides>(&result.subject)) {
    json.text("divisor", sides->divisor);
    json.text("dividend", sides->dividend);
    json.any_texts("warnings", result.notes.warnings);
    return;
  }
  json.text("shuffle", std::get<Source>(result.subject).name);
  json.text("goal", name_of(result.theorem->claims().front().goal));
  json.subject(result.notes.scope, result.notes.subject, result.notes.call);
  json.text("program", std::get<Source>(result.subject).text);
  json.texts("options", result.options);
  json.texts("assumes", sentences_of(result.notes.assumptions));
  json.allowance(result.notes.assumptions);
  json.any_texts("warnings", result.notes.warnings);
}

}  // namespace

void write_checks(Output& output, Format format, std::span<const CheckResult> results, Detail detail) {
  JsonResults json(output);
  Rows rows;
  for (const CheckResult& result : results) {
    if (format == Format::json) {
      write_json(json, result);
    } else if (format != Format::text) {
      rows.push_back({result.shuffle, std::string(name_of(result.verdict)), result.sizes, result.paragraph(detail)});
      add_notes(rows.back(), result.subject, result.call, result.warnings);
    } else if (result.verdict != Verdict::error || results.size() > 1) {
      write_text(output, result, detail);
    }
    if (result.verdict == Verdict::error) complain(output, result.reason);
  }
  if (format == Format::json) json.finish();
  write_rows_with_notes(output, format, {{"shuffle"}, {"verdict"}, {"sizes"}, {"reason", Content::prose}},
                        std::move(rows));
}

void write_verifications(Output& output, Format format, std::span<const VerifyResult> results) {
  JsonResults json(output);
  Rows rows;
  for (const VerifyResult& result : results) {
    if (format == Format::json) {
      write_json(json, result);
    } else if (format != Format::text) {
      rows.push_back({result.file, std::string(name_of(result.validity)), result.reason});
      add_notes(rows.back(), result.notes.subject, result.notes.call, result.notes.warnings);
    } else if (result.validity != Validity::error || results.size() > 1) {
      write_text(output, result);
    }
    if (result.validity == Validity::error) complain(output, result.reason);
  }
  if (format == Format::json) json.finish();
  write_rows_with_notes(output, format, {{"file"}, {"verdict"}, {"reason", Content::prose}}, std::move(rows));
}

}  // namespace shuffleproof
