// Has clang turn a text into LLVM bitcode, and puts its errors into words. Nothing is linked or run.
#pragma once

#include <string>
#include <string_view>

#include "languages/shuffle.hpp"

namespace shuffleproof::c {

enum class Emit {
  used_functions,
  all_functions,    // also the inline ones that nothing calls, which is slow in C++
  wanted_template,  // also the one that --function names, on the usual kinds of deck
};

// Throws InputError with the first error, or Undecided at a limit.
std::string compile(const Source& source, Emit emit);

// The declarations whose qualified names contain this, as clang prints them.
std::string print_declarations(const Source& source, const std::string& name);

// The library functions that are interpreted like users' code.
std::string compile_runtime();

}  // namespace shuffleproof::c
