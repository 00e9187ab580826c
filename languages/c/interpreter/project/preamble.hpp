// Code that is put before and after a source.
#pragma once

#include <string>
#include <vector>

#include "languages/c/bundle.hpp"

namespace shuffleproof::c {

// An #include for each of the library's large headers that the source reads before it declares or defines anything.
// The order of the library's headers means nothing, so reading these first changes nothing.
std::string leading_headers(const ProjectFiles& files);

// A function that nothing calls, and that makes what most shuffles need of these headers' templates.
std::string usual_instantiations(std::string_view headers);

// What an online judge or an old compiler supplies without being asked.
std::string standard_headers(Language language);
std::string customary_declarations(const ProjectFiles& files, Language language);

// For each template of the file, a line that instantiates it on the usual kinds of deck, whichever of them it takes.
std::vector<std::string> instantiations_of(const ProjectFile& file);

}  // namespace shuffleproof::c
