// `list` and `show`.
#include "cli/commands.hpp"
#include "languages/catalogue/catalogue.hpp"
#include "languages/table.hpp"
#include "report/table.hpp"
#include "support/unicode.hpp"

namespace shuffleproof {

ExitStatus run_list(const Invocation& invocation, Output& output) {
  if (invocation.format == Format::json) {
    for (const CatalogueEntry& entry : catalogue()) {
      output.print(R"({}  {{"shuffle": {}, "summary": {}}})", output.is_empty() ? "[\n" : ",\n",
                   escaped(entry.name, Format::json), escaped(entry.summary(), Format::json));
    }
    output.write("\n]\n");
    return ExitStatus::answered;
  }
  std::vector<std::vector<std::string>> rows;
  for (const CatalogueEntry& entry : catalogue()) rows.push_back({std::string(entry.name), entry.summary()});
  write_table(output, invocation.format, {{"shuffle"}, {"summary", Content::prose}}, rows);
  return ExitStatus::answered;
}

ExitStatus run_show(const Invocation& invocation, Output& output) {
  const Source source = source_of(invocation, invocation.shuffles.front());
  const FrontEnd& front_end = front_end_of(source.language);
  if (!front_end.is_real_code) open_shuffle(source);  // so that a mistake in it is reported
  std::string text = printable_lines(source.text);
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  if (invocation.format == Format::json) {
    output.print("[\n  {{\"shuffle\": {}, \"program\": {}}}\n]\n", escaped(source.name, Format::json),
                 escaped(text, Format::json));
  } else {
    output.write(text.ends_with('\n') ? text : text + "\n");
  }
  return ExitStatus::answered;
}

}  // namespace shuffleproof
