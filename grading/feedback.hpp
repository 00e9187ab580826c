// What a student is told: two or three sentences, with the line and a remedy in the student's own language.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "grading/finding.hpp"
#include "grading/submission.hpp"

namespace shuffleproof::grading {

// `missing_function` is the one that was asked for, if the finding is of another.
std::string feedback_on(const Finding& finding, std::string_view missing_function);

// For shuffles that do not earn the same score.
std::string feedback_on_rivals(std::span<const Finding> rivals);

// For a shuffle that may not be the student's.
std::string feedback_on_supplied(const Finding& finding);

// Lists what the submission holds. `unread` is the file that is most to blame, or null.
std::string feedback_on_nothing(const Submission& submission, const HandedInFile* unread, bool has_starter_code);

// For a submission that was given up as a whole.
std::string feedback_on_setback(const Problem& problem);

}  // namespace shuffleproof::grading
