// The ways in which a piece of work ends without an answer.
#pragma once

#include <compare>
#include <stdexcept>
#include <string>
#include <string_view>

#include "support/verdict.hpp"

namespace shuffleproof {

// A place in the source text, from 1; 0 where it is not known.
struct Place {
  int line = 0;
  int column = 0;
  auto operator<=>(const Place&) const = default;
};

// What must be told apart by code that acts on a problem, as the search for the shuffle among several files does.
enum class ProblemKind : unsigned char {
  other,
  no_such_function,  // as --function names
  no_shuffle,        // nothing was seen both to draw and to change a deck
  ambiguous,         // an option must choose among several shuffles or decks
  too_large,         // the shuffle has too many states at this size
};

// What went wrong, where, and what to do about it. Any field but the cause may be empty.
struct Problem {
  std::string source;  // a file, or an option as it was typed
  Place place;
  std::string cause;
  std::string remedy;
  std::string excerpt;  // whole lines that show the place
  ProblemKind kind = ProblemKind::other;

  // "source:line:column: cause; remedy", and the excerpt below it.
  std::string message() const;
  auto operator<=>(const Problem&) const = default;
};

class Error : public std::runtime_error {
 public:
  explicit Error(Problem problem);
  explicit Error(std::string cause, std::string remedy = {});

  const Problem& problem() const { return problem_; }

 private:
  Problem problem_;
};

// Wrong usage, or input that cannot be read or parsed.
struct InputError : Error {
  using Error::Error;
};

// A limit was met, or something is not modelled.
struct Undecided : Error {
  using Error::Error;
};

// A result could not be written: a full disk, say.
struct OutputError : Error {
  using Error::Error;
};

inline constexpr std::string_view out_of_memory = "the machine ran out of memory";

// What became of work that was given up. It costs only the result of that work.
struct Setback {
  Verdict verdict;  // error or undecided
  Problem problem;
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

}  // namespace shuffleproof
