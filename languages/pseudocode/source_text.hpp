// A named text, and errors that point into it.
#pragma once

#include <string_view>

#include "support/errors.hpp"

namespace shuffleproof {

struct SourceText {
  std::string_view name;
  std::string_view text;

  // Throws InputError, whose excerpt is the line with a caret under the place.
  [[noreturn]] void fail(Place place, std::string_view cause, std::string_view remedy) const;

  // Throws Undecided, for input that is past a limit.
  [[noreturn]] void refuse(Place place, std::string_view cause, std::string_view remedy) const;

  // Without its line ending; empty if there is no such line.
  std::string_view line(int number) const;
};

}  // namespace shuffleproof
