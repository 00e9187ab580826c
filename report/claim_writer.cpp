#include "report/claim_writer.hpp"

#include "report/json_results.hpp"
#include "report/remarks.hpp"
#include "report/table.hpp"

namespace shuffleproof {
namespace {

std::string_view name_of(ClaimVerdict verdict) { return claim_verdict_names[static_cast<std::size_t>(verdict)]; }

}  // namespace

void write_divides(Output& output, Format format, const DividesResult& result) {
  const std::string counterexample = result.counterexample ? std::to_string(*result.counterexample) : "";
  if (format == Format::json) {
    JsonResults json(output);
    json.begin("claim", result.claim);
    json.text("verdict", name_of(result.verdict));
    json.text("reason", result.reason);
    if (result.counterexample) json.raw("counterexample", counterexample);
    json.any_texts("arguments", result.arguments);
    json.any_texts("working", result.working);
    json.finish();
  } else if (format == Format::text) {
    const Colour colour = colour_of(result.verdict, ClaimVerdict::holds);
    const bool over_range = result.counterexample && result.sizes.last != result.sizes.first;
    write_headline(output, result.claim, name_of(result.verdict), colour, over_range ? "at n = " + counterexample : "");
    for (const std::string& line : result.working) output.write_wrapped(printable(line), 2, 2);
    write_remark(output, result.verdict == ClaimVerdict::undecided ? "Cause" : "Why", result.reason);
    for (const std::string& argument : result.arguments) write_remark(output, "Proof", argument);
  } else {
    write_table(output, format,
                {{"claim"}, {"verdict"}, {"counterexample", Content::number}, {"reason", Content::prose}},
                {{result.claim, std::string(name_of(result.verdict)), counterexample, result.reason}});
  }
}

}  // namespace shuffleproof
