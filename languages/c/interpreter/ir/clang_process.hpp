// Runs clang as a process with limits of its own. It sees the system's headers and the files that it is given, and can
// neither read any other file nor learn whether one exists.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace shuffleproof::c {

struct ClangJob {
  std::vector<std::string> options;
  std::string text;
  std::map<std::string, std::string> files;  // by their absolute paths, which need no escaping

  // Comes before the text, and reads only the system's headers. From its second use on it is precompiled.
  std::string preamble;
  std::string warm_up;                       // is precompiled with it, only to save time
  std::vector<std::string> options_of_text;  // that do not bear on the preamble
};

struct ClangResult {
  int status = 0;  // as waitpid gives it
  std::string output;
  std::string messages;
};

// Files that start out empty, through which several interpreters share their precompiled preambles.
void keep_preambles_in(std::vector<std::string> paths);

// How often run_clang has been called.
int clang_runs_so_far();

// Compiles to bitcode at -O0, unless the options say otherwise. Throws InputError if clang is missing.
ClangResult run_clang(const ClangJob& job);

}  // namespace shuffleproof::c
