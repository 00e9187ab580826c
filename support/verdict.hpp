// What can be said of a shuffle, and the exit status that goes with an answer.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace shuffleproof {

enum class Verdict { uniform, biased, faulty, undecided, error };

constexpr std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 5> names{"uniform", "biased", "faulty", "undecided", "error"};
  return names[static_cast<std::size_t>(verdict)];
}

// With several inputs, the status is the highest.
enum class ExitStatus { answered = 0, failed = 1, bad_input = 2, undecided = 3 };

// As `check` judges it. For the other commands a bias is an answer, so they ask only about failures.
constexpr ExitStatus status_of(Verdict verdict) {
  if (verdict == Verdict::uniform) return ExitStatus::answered;
  if (verdict == Verdict::error) return ExitStatus::bad_input;
  return verdict == Verdict::undecided ? ExitStatus::undecided : ExitStatus::failed;
}

}  // namespace shuffleproof
