// The built-in shuffles: the program files of this folder, embedded at build time.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace shuffleproof {

// A file opens with a comment: a line on what it does and, if it is wrong, paragraphs headed "Wrong:" and "Mend:".
struct CatalogueEntry {
  std::string_view name;
  std::string_view text;

  std::string summary() const;
  std::string mistake() const;  // empty for a fair shuffle
};

std::span<const CatalogueEntry> catalogue();

// Null if there is none of that name.
const CatalogueEntry* find_in_catalogue(std::string_view name);

}  // namespace shuffleproof
