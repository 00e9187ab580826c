// The writers of `positions`.
#pragma once

#include "enumerate/engines/positions.hpp"
#include "report/result_stream.hpp"

namespace shuffleproof {

using PositionsResult = Result<PositionTable>;

// "in position 3", or for a set "taken"
std::string place_in_words(const PositionsResult& result, std::size_t place);

// "the chance of each card in each position"
std::string_view subject_of_table(const OutcomeSpace& space);

// What a fair shuffle gives each card in each place where the goal wants it.
mpq_class fair_chance_in(const PositionTable& table);

// As a heat map in text, or for a set as bars, and as exact fractions in JSON and the other table formats. It must not
// be a failure.
void write_positions(ResultStream& stream, const PositionsResult& result, int threads);

}  // namespace shuffleproof
