// Has clang turn a text into LLVM bitcode, with no file on disk. Nothing is linked or run.
#pragma once

#include <string>
#include <string_view>

#include "enumerate/shuffle.hpp"

namespace shuffleproof::c {

// Clang leaves out an inline function that nothing calls, unless it is asked for everything, which is slow in C++.
enum class Emit { used_functions, all_functions };

// `addendum` is code to put after the user's. Throws InputError with the first error, or Undecided at a limit.
std::string compile(const Source& source, Emit emit, std::string_view addendum = {});

// The declarations whose qualified names contain this, as clang prints them.
std::string print_declarations(const Source& source, const std::string& name);

// The library functions that are interpreted like users' code.
std::string compile_runtime();

}  // namespace shuffleproof::c
