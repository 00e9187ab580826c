// Shows the runs of a program to the reduction for shuffles that draw again.
#pragma once

#include <optional>

#include "languages/pseudocode/program_machine.hpp"

namespace shuffleproof::language {

std::optional<Graph> reduced_graph_of(const Source& source, const Compiled& program, int cards);

}  // namespace shuffleproof::language
