// Turns a C or C++ file into one text that compiles the same anywhere, so that a certificate can carry it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "languages/shuffle.hpp"

namespace shuffleproof::c {

// The text in UTF-8, with the headers from its own folder and from the -I folders written out in place of their
// #include lines. Lines keep their numbers.
std::string self_contained_text(const Source& source);

// The paths of those headers.
std::vector<std::string> included_files(const Source& source);

// Takes such a text apart again, for display: the file that was given, and then each of its headers.
std::vector<SourceFile> files_in(std::string_view text);

}  // namespace shuffleproof::c
