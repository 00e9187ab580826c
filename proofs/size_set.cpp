#include "proofs/size_set.hpp"

#include <fmt/core.h>

namespace shuffleproof {

void append(SizeSet& sizes, const SizeRange& range) {
  if (!sizes.empty() && sizes.back().last == range.first - 1) {
    sizes.back().last = range.last;
  } else {
    sizes.push_back(range);
  }
}

std::string to_text(const SizeSet& sizes) {
  std::string text;
  for (const SizeRange& range : sizes) {
    text += fmt::format("{}{}", text.empty() ? "" : ",", range.first);
    if (range.last != range.first) text += ".." + (range.last ? std::to_string(*range.last) : "");
  }
  return text;
}

std::string in_words(const SizeSet& sizes) {
  if (sizes.empty()) return "at no n";
  if (sizes.back().last) return "at n = " + to_text(sizes);
  const std::int64_t first = sizes.back().first;
  const std::string rest = first == 1 ? "for every n" : fmt::format("for every n >= {}", first);
  return sizes.size() == 1 ? rest : in_words({sizes.begin(), sizes.end() - 1}) + " and " + rest;
}

std::vector<kernel::Claim> claims_of(std::span<const kernel::Step> steps) {
  std::vector<kernel::Claim> claims;
  for (const auto& [claim, rule] : steps) {
    if (!claims.empty() && claims.back().outcome == claim.outcome && claims.back().goal == claim.goal &&
        claims.back().sizes.last == claim.sizes.first - 1) {
      claims.back().sizes.last = claim.sizes.last;
    } else {
      claims.push_back(claim);
    }
  }
  return claims;
}

SizeSet sizes_with(kernel::Outcome outcome, std::span<const kernel::Claim> claims) {
  SizeSet sizes;
  for (const kernel::Claim& claim : claims) {
    if (claim.outcome == outcome) append(sizes, claim.sizes);
  }
  return sizes;
}

}  // namespace shuffleproof
