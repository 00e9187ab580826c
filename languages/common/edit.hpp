// A small change to a program's text, which a remedy may propose.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>

namespace shuffleproof {

// Offsets into the source text.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
  auto operator<=>(const Span&) const = default;
};

struct Edit {
  enum class Kind : std::uint8_t {
    origin,  // makes positions count from the other of 0 and 1
    bound,   // of a draw or a loop
    other,
  };

  Kind kind = Kind::other;
  Span text;  // empty where a whole line is added, at the top or at the end
  std::string replacement;
  Span clause;  // the statement that holds the text, without any block
  int line = 0;
};

}  // namespace shuffleproof
