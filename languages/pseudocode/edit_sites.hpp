// The places in a program's text where a slip is likely, as the parser finds them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "languages/pseudocode/lexer.hpp"

namespace shuffleproof {

struct EditSite {
  enum class Role : std::uint8_t { draw_low, draw_high, loop_bound, comparison, value, origin };

  Role role;
  Span text;
  int line;
  std::vector<std::string> counters;  // the variables that the loops around it count with, the innermost last
  bool counts_down;                   // the innermost `for` does
  std::optional<Span> clause;         // its statement, without any block
};

class EditSites {
 public:
  void add(EditSite::Role role, const Token& first, const Token& last) {
    constexpr std::size_t most_sites = 100;
    if (sites.size() < most_sites)
      sites.push_back({role, {first.span.begin, last.span.end}, first.place.line, counters, counts_down, {}});
  }

  // The sites since the last call belong to the clause between these tokens.
  void close_clause(const Token& first, const Token& last) {
    for (auto site = sites.rbegin(); site != sites.rend() && !site->clause; ++site)
      site->clause = {first.span.begin, last.span.end};
  }

  std::vector<EditSite> sites;
  std::vector<std::string> counters;
  bool counts_down = false;
};

}  // namespace shuffleproof
