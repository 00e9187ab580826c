#include "report/claim_writer.hpp"

#include <fmt/format.h>

#include <utility>

#include "proofs/sentences.hpp"
#include "report/json_results.hpp"
#include "report/remarks.hpp"
#include "report/table.hpp"
#include "report/typeset.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

using Status = RemainderRow::Status;

std::string_view name_of(ClaimVerdict verdict) { return claim_verdict_names[static_cast<std::size_t>(verdict)]; }

std::string counterexample_of(const DividesResult& result) {
  return result.counterexample ? std::to_string(*result.counterexample) : "";
}

std::string_view answer_in(const RemainderRow& row) {
  if (row.status == Status::worked_out) return row.remainder == 0 ? "yes" : "no";
  return row.status == Status::no_value ? "no value" : "too large";
}

// One table for all the results, which have the same constants.
void write_remainders(Output& output, Format format, std::span<const DividesResult> results) {
  std::vector<Column> columns;
  if (format == Format::csv) {
    for (const auto& [name, value] : results.front().sides.constants) columns.push_back({name, Content::number});
  }
  columns.insert(columns.end(), {{"n", Content::number}, {"remainder", Content::number}, {"divides"}});
  Rows rows;
  for (const DividesResult& result : results) {
    for (const RemainderRow& row : result.table) {
      std::vector<std::string>& cells = rows.emplace_back();
      if (format == Format::csv) {
        for (const auto& [name, value] : result.sides.constants) cells.push_back(value.get_str());
      }
      const std::string remainder = format == Format::csv ? row.remainder.get_str() : readable(row.remainder);
      cells.insert(cells.end(), {std::to_string(row.n), row.status == Status::worked_out ? remainder : "",
                                 std::string(answer_in(row))});
    }
  }
  write_table(output, format, std::move(columns), rows);
}

void write_proof_table(Output& output, Format format, const ProofTable& table) {
  std::vector<Column> columns;
  for (const std::string& heading : table.headings) {
    columns.push_back({heading, columns.empty() ? Content::list : Content::number});
  }
  Rows rows = table.rows;
  for (std::vector<std::string>& row : rows) {
    for (std::string& cell : row) cell = typeset(cell, format);
  }
  if (format == Format::text) {  // an empty first column indents the table
    columns.insert(columns.begin(), Column{"", Content::list, 4});
    for (std::vector<std::string>& row : rows) row.emplace(row.begin());
  }
  write_table(output, format, std::move(columns), rows);
}

void write_text(Output& output, const DividesResult& result) {
  const bool over_range = result.counterexample && result.sizes.last != result.sizes.first;
  write_headline(output, result.claim, name_of(result.verdict), colour_of(result.verdict, ClaimVerdict::holds),
                 over_range ? "at n = " + counterexample_of(result) : "");
  for (const std::string& line : result.working) output.write_wrapped(printable(line), 2, 2);
  write_remark(output, result.verdict == ClaimVerdict::undecided ? "Cause" : "Why", result.reason);
  if (!result.note.empty()) write_remark(output, "Note", result.note);
  bool follows_table = false;
  for (const auto& passage : result.argument.passages) {
    if (const auto* table = std::get_if<ProofTable>(&passage)) {
      if (std::exchange(follows_table, true)) output.write("\n");
      write_proof_table(output, Format::text, *table);
      continue;
    }
    follows_table = false;
    if (&passage == &result.argument.passages.front()) {
      write_remark(output, "Proof", typeset(std::get<std::string>(passage), Format::text));
    } else {
      output.write_wrapped(typeset(std::get<std::string>(passage), Format::text), 4);
    }
  }
  if (result.table.empty()) return;
  output.write("\n");
  write_remainders(output, Format::text, {&result, 1});
}

// A page of LaTeX has no room for the reason beside the claim, so there the solution alone gives it.
void write_verdicts(Output& output, Format format, std::span<const DividesResult> results) {
  std::vector<Column> columns{{"claim", Content::prose}, {"verdict"}, {"counterexample", Content::number}};
  if (format != Format::latex) columns.push_back({"reason", Content::prose});
  Rows rows;
  for (const DividesResult& result : results) {
    rows.push_back({result.claim, std::string(name_of(result.verdict)), counterexample_of(result), result.reason});
    if (format == Format::csv && !result.note.empty()) rows.back().back() += ". " + result.note;
    rows.back().resize(columns.size());
  }
  write_table(output, format, std::move(columns), rows);
}

// What goes on a sheet of solutions, in Markdown or LaTeX.
void write_solution(Output& output, Format format, const DividesResult& result) {
  const auto begin = [&](std::string_view label) {
    output.write(format == Format::latex ? fmt::format("\n\\paragraph{{{}.}} ", label)
                                         : fmt::format("\n**{}.** ", label));
  };
  begin("Claim");
  output.print("{}.\n", typeset(result.statement, format));
  if (!result.note.empty()) {
    begin("Note");
    output.print("{}\n", escaped(result.note, format));
  }
  if (result.verdict != ClaimVerdict::holds || result.argument.passages.empty()) {
    begin(result.verdict == ClaimVerdict::holds     ? "True"
          : result.verdict == ClaimVerdict::refuted ? "False"
                                                    : "Undecided");
    output.print("{}\n", result.worked_solution.empty() ? escaped(as_sentence(result.reason), format)
                                                        : typeset(result.worked_solution, format));
  }
  for (const auto& passage : result.argument.passages) {
    if (&passage == &result.argument.passages.front()) {
      begin("Proof");
    } else {
      output.write("\n");
    }
    if (const auto* table = std::get_if<ProofTable>(&passage)) {
      write_proof_table(output, format, *table);
    } else {
      output.print("{}\n", typeset(std::get<std::string>(passage), format));
    }
  }
  if (result.table.empty()) return;
  output.write("\n");
  write_remainders(output, format, {&result, 1});
}

std::string json_array(std::vector<std::string> texts) {
  for (std::string& text : texts) text = escaped(typeset(text, Format::json), Format::json);
  return fmt::format("[{}]", fmt::join(texts, ", "));
}

void write_json(JsonResults& json, const DividesResult& result) {
  json.begin("claim", result.claim);
  json.settings(result.sides.constants);
  json.text("verdict", name_of(result.verdict));
  json.text("reason", result.reason);
  json.any_text("note", result.note);
  if (result.counterexample) json.raw("counterexample", counterexample_of(result));
  std::vector<std::string> paragraphs;
  std::vector<std::string> tables;
  for (const auto& passage : result.argument.passages) {
    if (const auto* table = std::get_if<ProofTable>(&passage)) {
      std::vector<std::string> rows{json_array(table->headings)};
      for (const std::vector<std::string>& row : table->rows) rows.push_back(json_array(row));
      tables.push_back(fmt::format("[{}]", fmt::join(rows, ", ")));
    } else {
      paragraphs.push_back(typeset(std::get<std::string>(passage), Format::json));
    }
  }
  json.any_texts("arguments", paragraphs);
  if (!tables.empty()) json.list("argument_tables");
  for (const std::string& table : tables) json.item().write(table);
  json.any_texts("working", result.working);
  if (!result.table.empty()) json.list("table");
  for (const RemainderRow& row : result.table) {
    const std::string remainder = row.status == Status::worked_out ? '"' + row.remainder.get_str() + '"' : "null";
    json.item().print(R"({{"n": {}, "remainder": {}, "divides": "{}"}})", row.n, remainder, answer_in(row));
  }
}

}  // namespace

void write_divides(Output& output, Format format, std::span<const DividesResult> results) {
  if (format == Format::json) {
    JsonResults json(output);
    for (const DividesResult& result : results) write_json(json, result);
    return json.finish();
  }
  if (format == Format::text) {
    for (const DividesResult& result : results) write_text(output, result);
    return;
  }
  if (format == Format::csv && !results.front().table.empty()) return write_remainders(output, format, results);
  write_verdicts(output, format, results);
  if (format == Format::csv) return;
  for (const DividesResult& result : results) write_solution(output, format, result);
}

}  // namespace shuffleproof
