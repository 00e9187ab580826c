// A shuffle's source as the page lists it. A C or C++ file is followed by its own headers, each numbered from 1.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "languages/table.hpp"
#include "report/output.hpp"

namespace shuffleproof::page {

class SourceListing {
 public:
  explicit SourceListing(const Source& source);

  // With this id, as an element that holds a <span> for each row. The row of the fault, if any, is marked.
  void write(Output& output, std::string_view id, Place fault) const;

  // The row, from 0, that the place is on. A place names no file, so there is none if several files fit it.
  std::optional<std::size_t> row_of(Place place) const;

 private:
  const FrontEnd& front_end_;
  std::vector<SourceFile> files_;
};

}  // namespace shuffleproof::page
