// Builds sentences and paragraphs from their parts.
#pragma once

#include <cctype>
#include <string>

namespace shuffleproof {

// Nothing is added for an empty sentence.
inline void add_sentence(std::string& paragraph, const std::string& sentence) {
  if (!sentence.empty()) paragraph += (paragraph.empty() ? "" : " ") + sentence;
}

// Gives a clause its capital and its full stop.
inline std::string as_sentence(std::string clause) {
  if (clause.empty()) return clause;
  clause[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(clause[0])));
  return clause.ends_with('.') ? clause : clause + '.';
}

}  // namespace shuffleproof
