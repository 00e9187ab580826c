// Has clang turn one source into LLVM bitcode, and puts its errors into words. Nothing is run.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "languages/c/interpreter/ir/clang_process.hpp"
#include "languages/c/interpreter/project/rewriter.hpp"

namespace shuffleproof::c {

// Each has all that the one before it has.
enum class Emit {
  used_functions,
  all_functions,  // also the inline ones that nothing calls, which is slow in C++
  templates,      // also the source's own templates, on the usual kinds of deck
};

// A source that has been compiled.
struct Translation {
  Language language = Language::c;
  ClangJob job;
  std::string bitcode;
  ProjectFiles files;  // the source and its headers, as they were given

  // What it took to compile it.
  bool is_given_headers = false;
  std::set<std::string> missing_headers;  // each was taken to be empty
  std::vector<Diagnostic> gaps;
  std::set<std::string> lost_words;  // that those may have had
};

// Of the first file, in the first of the languages that it is in. The others are its headers. If a header is missing,
// or the source includes none, what does not compile is left out. Throws InputError with the first error, or
// Undecided at a limit.
Translation compile(const Source& source, const ProjectFiles& files, const std::vector<Language>& languages, Emit emit);

// Why a line could not be read, and what to do about it.
Problem problem_of_gap(const std::string& file, const Diagnostic& gap, const std::set<std::string>& missing_headers);

// The declarations whose qualified names contain this, as clang prints them.
std::string print_declarations(const Translation& translation, const std::string& name);

// The library functions that are interpreted like users' code.
std::string compile_runtime();

}  // namespace shuffleproof::c
