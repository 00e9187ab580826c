// The ways in which a piece of work ends without an answer. A message reads "place: cause; remedy".
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "support/verdict.hpp"

namespace shuffleproof {

// Wrong usage, or input that cannot be read or parsed.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A limit was met, or something is not modelled.
struct Undecided : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline constexpr std::string_view out_of_memory = "the machine ran out of memory; try a smaller n";

// A result could not be written: a full disk, say.
struct OutputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// What became of work that was given up. It costs only the result of that work.
struct Setback {
  Verdict verdict;  // error or undecided
  std::string reason;
};

// For use in `catch (...)`. Anything but bad input, a limit or a lack of memory is thrown on.
Setback current_setback();

// What only adorns an answer must never cost it.
void on_the_side(const auto& work) {
  try {
    work();
  } catch (...) {
    current_setback();
  }
}

// The message without its remedy.
std::string_view cause_of(std::string_view message);

}  // namespace shuffleproof
