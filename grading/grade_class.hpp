// Gives every entry of a class its grade. Each is read and judged in another process, within limits of its own.
#pragma once

#include <vector>

#include "grading/grade.hpp"
#include "grading/roster.hpp"
#include "grading/search.hpp"
#include "support/resources.hpp"

namespace shuffleproof::grading {

// In order of name. Of `all`, the threads say how many are judged at a time, and the progress is told of each.
std::vector<Grade> grade_class(Roster& roster, const Assignment& assignment, double seconds_each, const Resources& all);

}  // namespace shuffleproof::grading
