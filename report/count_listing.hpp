// The listings of `count`: a row for each order.
#pragma once

#include <optional>
#include <span>

#include "report/count_summary.hpp"
#include "report/json_results.hpp"
#include "report/table.hpp"

namespace shuffleproof {

struct ListingStyle {
  Format format = Format::text;
  Listing listing = Listing::by_order;
  bool blank = false;  // leave the counts out, for a worksheet
};

// As text, Markdown or LaTeX, for shuffles of one size: side by side, if they list the same orders and fit.
// None may be a failure.
void write_count_listing(Output& output, const ListingStyle& style, std::span<const CountResult* const> results);

void write_count_json(JsonResults& json, Listing listing, const CountResult& result);

// One CSV table for any number of shuffles and sizes.
class CountCsv {
 public:
  CountCsv(Output& output, const ListingStyle& style) : output_(output), style_(style) {}
  void add(const CountResult& result);

 private:
  Output& output_;
  ListingStyle style_;
  std::optional<TableWriter> table_;
};

}  // namespace shuffleproof
