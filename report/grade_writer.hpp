// The grades of a class: as a table, as JSON, as Gradescope's results.json or as JUnit XML.
#pragma once

#include <span>

#include "grading/grade.hpp"
#include "report/format.hpp"
#include "report/output.hpp"

namespace shuffleproof {

// A uniform shuffle scores the points, an undecided one has no score, and any other scores 0.
void write_grades(Output& output, Format format, std::span<const Grade> grades, double points);

}  // namespace shuffleproof
