#include "report/result_stream.hpp"

#include <utility>

namespace shuffleproof {

TableWriter ResultStream::table(const ResultHead& result, std::vector<Column> columns) {
  if (!result.run || format == Format::text) return {output, format, std::move(columns)};
  std::vector<std::string> headings;
  headings.reserve(columns.size());
  for (const Column& column : columns) headings.push_back(column.heading);
  const bool continues = format == Format::csv && std::exchange(headings_, headings) == headings;
  if (!continues) separate(output);
  return {output, format, std::move(columns), {result.shuffle, continues}};
}

void ResultStream::add_failure(const ResultHead& result) {
  if (format == Format::json) {
    json.begin(result);
  } else {
    write_failure(output, format, result);
  }
}

void ResultStream::finish() {
  if (format == Format::json) json.finish();
  write_svg(output, figures_);
}

}  // namespace shuffleproof
