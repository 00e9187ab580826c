// A file of Python, Java or JavaScript together with the files beside it that it names, as one text. A certificate
// carries that text, and so needs no other file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "languages/shuffle.hpp"

namespace shuffleproof::scripted {

struct BundledFile {
  std::string name;  // empty for the file that was given
  std::string_view text;
};

// Lines end in LF alone, and there is no byte order mark.
std::string bundled_text(const Source& source, const FileLocation& location);

// The paths of the other files in that text: on disk, or else in the tree.
std::vector<std::string> included_files(const Source& source);

std::vector<BundledFile> unbundled(std::string_view text);
std::vector<SourceFile> files_in(std::string_view text);

// Whether an import of this module, as "cards" or "./cards.js", means this file.
bool imports(std::string_view module, std::string_view file_name);

}  // namespace shuffleproof::scripted
