// Writes the results of `paths`, `trace` or `positions` as they come. There are several if --set gives a range, and
// they still make one JSON array, one CSV table or one SVG file.
#pragma once

#include <string>
#include <vector>

#include "report/figures/canvas.hpp"
#include "report/json_results.hpp"
#include "report/table.hpp"

namespace shuffleproof {

class ResultStream {
 public:
  ResultStream(Output& to, Format as) : output(to), format(as), json(to) {}

  Output& output;
  const Format format;
  JsonResults json;

  // For a run of a range it has a first column that names the run, unless the format is text.
  TableWriter table(const ResultHead& result, std::vector<Column> columns);

  void add(Figure figure) { figures_.push_back(std::move(figure)); }

  // For a result that has nothing but a failure to show.
  void add_failure(const ResultHead& result);

  void finish();

 private:
  std::vector<std::string> headings_;  // of the last table
  std::vector<Figure> figures_;
};

}  // namespace shuffleproof
