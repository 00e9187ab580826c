// Runs clang as a process with limits of its own, and with no file on disk.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shuffleproof::c {

struct ClangResult {
  int status = 0;  // as waitpid gives it
  std::string output;
  std::string messages;
};

// Compiles the text to bitcode at -O0, unless the options say otherwise. Throws InputError if clang is missing.
ClangResult run_clang(std::vector<std::string> options, std::string_view text);

// Whether a file that clang has read is one of the system's headers, or of clang's own.
bool is_system_header(const std::string& path);

}  // namespace shuffleproof::c
