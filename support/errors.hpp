// The ways in which a piece of work ends without an answer.
#pragma once

#include <stdexcept>
#include <string_view>

namespace shuffleproof {

// Wrong usage, or input that cannot be read or parsed. The message gives the place, the cause and the remedy.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A limit was met, or something is not modelled. The message gives the cause and what to try instead.
struct Undecided : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline constexpr std::string_view out_of_memory = "the machine ran out of memory; try a smaller n";

// A result could not be written: a full disk, say.
struct OutputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace shuffleproof
