// What the search tries for a value that the code does not give. Each list has the likeliest first.
#pragma once

#include <string>
#include <vector>

#include "languages/c/interpreter/call/proposal.hpp"

namespace shuffleproof::c {

// For input that the program reads on its way to the function.
std::vector<std::int64_t> likely_answers(CallBuilder& builder);

std::vector<GivenValue> likely_values(CallBuilder& builder, const CallRecord& record, const std::string& name);

// For a number that is no count, such as that of packs, a flag, or a magic number.
std::vector<GivenValue> last_resorts(CallBuilder& builder, const std::string& name);

// Of what lies behind a void*. As for qsort, a parameter gives it.
std::vector<int> likely_card_sizes(const CallBuilder& builder, Memory& memory, const Sequence& sequence);

}  // namespace shuffleproof::c
