// The ways in which a piece of work ends without an answer.
#pragma once

#include <stdexcept>

namespace shuffleproof {

// Wrong usage, or input that cannot be read or parsed. The message gives the place, the cause and the remedy.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A limit was met, or something is not modelled. The message gives the cause and what to try instead.
struct Undecided : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A result could not be written: a full disk, say.
struct OutputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace shuffleproof
