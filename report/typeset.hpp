// Sentences of our own, in which formulas stand between dollar signs in the notation of claims.
#pragma once

#include <string>
#include <string_view>

#include "report/format.hpp"

namespace shuffleproof {

// In Markdown and LaTeX the formulas become TeX, which needs no package, and the words are escaped.
// For any other format the result is plain text, and is not yet escaped.
std::string typeset(std::string_view sentence, Format format);

}  // namespace shuffleproof
