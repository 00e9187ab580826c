// Turns a C or C++ file into one text that compiles the same anywhere, so that a certificate can carry it.
#pragma once

#include <string>

#include "enumerate/shuffle.hpp"

namespace shuffleproof::c {

// The text in UTF-8, with the headers from its own folder and from the -I folders written out in place of their
// #include lines. Lines keep their numbers, and a text that came from here comes back unchanged.
std::string self_contained_text(const Source& source);

}  // namespace shuffleproof::c
