// Turns the linker's names back into those of the source.
#pragma once

#include <string>
#include <string_view>

namespace shuffleproof::c {

// A name that is not mangled comes back as it is.
std::string demangled(const std::string& linker_name);

// Without result type, template arguments, parameters and inline namespaces: "std::basic_string::operator=".
// An intrinsic loses the types that end its name: "llvm.memcpy".
std::string plain_name(std::string_view full_name);

// Whether the C or C++ library defines this.
bool is_in_library(const std::string& linker_name);

// Whether a plain name is in std, or is one of the compiler's own.
bool is_compilers(const std::string& name);

}  // namespace shuffleproof::c
