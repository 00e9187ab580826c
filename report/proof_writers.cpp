#include "report/proof_writers.hpp"

#include <fmt/format.h>

#include "proofs/size_set.hpp"
#include "report/json_results.hpp"
#include "report/table.hpp"
#include "support/lines.hpp"

namespace shuffleproof {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string_view name_of(ClaimVerdict verdict) { return claim_verdict_names[static_cast<std::size_t>(verdict)]; }
std::string_view name_of(Validity validity) { return validity_names[static_cast<std::size_t>(validity)]; }

// Never wrapped, so that a script can find it.
void write_headline(Output& output, std::string_view name, std::string_view verdict, Colour colour,
                    std::string_view rest) {
  separate(output);
  output.print("{}: {}{}{}\n", printable(name), output.painted(verdict, colour), rest.empty() ? "" : " ",
               printable(rest));
}

void write_remark(Output& output, std::string_view label, std::string_view text) {
  output.write_wrapped(fmt::format("{}: {}", label, printable(text)), 2, 2);
}

Colour colour_of(bool good, bool bad) { return good ? Colour::green : bad ? Colour::red : Colour::yellow; }

void write_text(Output& output, const CheckResult& result) {
  const Colour colour = colour_of(result.verdict == Verdict::uniform, result.verdict != Verdict::undecided);
  write_headline(output, result.shuffle, name_of(result.verdict), colour, result.headline);
  if (result.verdict == Verdict::error) return;
  for (const Remark& remark : result.remarks()) write_remark(output, remark.label, remark.text);
}

// A row may be all that a student sees, so it has what can be checked and mended in place of the argument.
std::string reason_for_row(const CheckResult& result) {
  std::string reason = result.witness_counts ? result.witness : result.reason;
  for (const std::string* advice : {&result.mistake, &result.remedy}) {
    if (!advice->empty()) reason += (reason.ends_with('.') ? " " : ". ") + *advice;
  }
  return reason;
}

std::string json_of(const OrderCount& entry, const Counts& counts) {
  std::vector<int> cards;
  for (const Slot card : entry.order) cards.push_back(card + 1);
  return fmt::format(R"({{"n": {}, "order": [{}], "probability": "{}"}})", counts.cards, fmt::join(cards, ","),
                     mpq_class(mpq_class(entry.count) / counts.total).get_str());
}

void write_json(JsonResults& json, const CheckResult& result) {
  const auto unless_empty = [&](std::string_view key, const std::string& text) {
    if (!text.empty()) json.text(key, text);
  };
  json.begin("shuffle", result.shuffle);
  unless_empty("subject", result.subject);
  json.text("verdict", name_of(result.verdict));
  json.text("sizes", result.sizes);
  json.text("reason", result.reason);
  unless_empty("argument", result.argument);
  unless_empty("scope", result.scope);
  if (result.smallest_failing_size) json.raw("smallest_failing_n", std::to_string(*result.smallest_failing_size));
  unless_empty("witness", result.witness);
  if (const std::optional<Counts>& counts = result.witness_counts) {
    json.raw("likeliest", json_of(counts->likeliest.front(), *counts));
    json.raw("rarest", json_of(counts->rarest, *counts));
  }
  unless_empty("bias", result.bias);
  unless_empty("like", result.look_alike);
  unless_empty("mistake", result.mistake);
  unless_empty("remedy", result.remedy);
  if (const std::optional<FaultPath>& path = result.fault) {
    json.raw("line", std::to_string(path->fault.place.line));
    json.raw("draws", fmt::format("[{}]", fmt::join(path->draws, ",")));
    json.text("chance", path->chance.get_str());
  }
  json.texts("assumes", result.assumes);
  if (!result.warnings.empty()) json.texts("warnings", result.warnings);
}

void write_text(Output& output, const VerifyResult& result) {
  const Colour colour = colour_of(result.validity == Validity::valid, result.validity != Validity::undecided);
  write_headline(output, result.file, name_of(result.validity), colour, "");
  if (result.validity == Validity::error) return;
  write_remark(output, result.theorem ? "Established" : "Cause", result.reason);
  const auto* source = std::get_if<Source>(&result.subject);
  if (!result.theorem || source == nullptr) return;

  if (!result.notes.subject.empty()) write_remark(output, "About", result.notes.subject);
  if (!result.options.empty()) write_remark(output, "Options", fmt::format("{}", fmt::join(result.options, " ")));
  for (const std::string& assumption : result.notes.assumes) write_remark(output, "Assumes", assumption);
  for (const std::string& warning : result.notes.warnings) write_remark(output, "Warning", warning);
  write_remark(output, "Program", fmt::format("the text below, labelled '{}'", source->name));
  for (const std::string_view line : lines_of(source->text)) {
    const std::string shown = printable(line);
    output.print("    |{}{}\n", shown.empty() ? "" : " ", shown);
  }
}

void write_json(JsonResults& json, const VerifyResult& result) {
  json.begin("file", result.file);
  json.text("verdict", name_of(result.validity));
  json.text("reason", result.reason);
  if (!result.theorem) return;
  json.list("claims");
  for (const kernel::Claim& claim : result.theorem->claims()) {
    json.item().print(R"({{"verdict": "{}", "sizes": "{}"}})", kernel::name_of(claim.outcome),
                      to_text(SizeSet{claim.sizes}));
  }
  if (const auto* sides = std::get_if<Sides>(&result.subject)) {
    json.text("divisor", sides->divisor);
    json.text("dividend", sides->dividend);
    return;
  }
  json.text("shuffle", std::get<Source>(result.subject).name);
  if (!result.notes.subject.empty()) json.text("subject", result.notes.subject);
  json.text("program", std::get<Source>(result.subject).text);
  json.texts("options", result.options);
  json.texts("assumes", result.notes.assumes);
  if (!result.notes.warnings.empty()) json.texts("warnings", result.notes.warnings);
}

}  // namespace

void write_checks(Output& output, Format format, std::span<const CheckResult> results) {
  JsonResults json(output);
  Rows rows;
  for (const CheckResult& result : results) {
    if (format == Format::json) {
      write_json(json, result);
    } else if (format != Format::text) {
      rows.push_back({result.shuffle, std::string(name_of(result.verdict)), result.sizes, reason_for_row(result)});
    } else if (result.verdict != Verdict::error || results.size() > 1) {
      write_text(output, result);
    }
    if (result.verdict == Verdict::error) complain(output, result.reason);
  }
  if (format == Format::json) json.finish();
  if (!rows.empty()) write_table(output, format, {{"shuffle"}, {"verdict"}, {"sizes"}, {"reason"}}, rows);
}

void write_divides(Output& output, Format format, const DividesResult& result) {
  const std::string counterexample = result.counterexample ? std::to_string(*result.counterexample) : "";
  if (format == Format::json) {
    JsonResults json(output);
    json.begin("claim", result.claim);
    json.text("verdict", name_of(result.verdict));
    json.text("reason", result.reason);
    if (result.counterexample) json.raw("counterexample", counterexample);
    if (!result.arguments.empty()) json.texts("arguments", result.arguments);
    if (!result.working.empty()) json.texts("working", result.working);
    json.finish();
  } else if (format == Format::text) {
    const Colour colour = colour_of(result.verdict == ClaimVerdict::holds, result.verdict == ClaimVerdict::refuted);
    const bool over_range = result.counterexample && result.sizes.last != result.sizes.first;
    write_headline(output, result.claim, name_of(result.verdict), colour, over_range ? "at n = " + counterexample : "");
    for (const std::string& line : result.working) output.write_wrapped(printable(line), 2, 2);
    write_remark(output, result.verdict == ClaimVerdict::undecided ? "Cause" : "Why", result.reason);
    for (const std::string& argument : result.arguments) write_remark(output, "Proof", argument);
  } else {
    write_table(output, format, {{"claim"}, {"verdict"}, {"counterexample", Content::number}, {"reason"}},
                {{result.claim, std::string(name_of(result.verdict)), counterexample, result.reason}});
  }
}

void write_verifications(Output& output, Format format, std::span<const VerifyResult> results) {
  JsonResults json(output);
  Rows rows;
  for (const VerifyResult& result : results) {
    if (format == Format::json) {
      write_json(json, result);
    } else if (format != Format::text) {
      rows.push_back({result.file, std::string(name_of(result.validity)), result.reason});
    } else if (result.validity != Validity::error || results.size() > 1) {
      write_text(output, result);
    }
    if (result.validity == Validity::error) complain(output, result.reason);
  }
  if (format == Format::json) json.finish();
  if (!rows.empty()) write_table(output, format, {{"file"}, {"verdict"}, {"reason"}}, rows);
}

}  // namespace shuffleproof
