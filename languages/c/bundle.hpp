// The files of a C or C++ program, as if they lay in one folder, and as the one text that a certificate carries.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "languages/shuffle.hpp"

namespace shuffleproof::c {

struct ProjectFile {
  std::string name;  // no other file has it, and each #include of the file uses it
  std::string text;
  bool is_source = false;  // it is compiled, and not only included
  int distance = 0;        // the folders to go through, from the file that was given
  bool is_built = false;   // a makefile names it
};

// The file that was given comes first.
using ProjectFiles = std::vector<ProjectFile>;

// Each file behind a line that names it. A file that needs no other stays as it is.
std::string bundled(const ProjectFiles& files);
ProjectFiles unbundled(std::string_view text);

// For display.
std::vector<SourceFile> files_in(std::string_view text);

// Null if there is none.
const ProjectFile* file_named(const ProjectFiles& files, std::string_view name);

// The source, and then the files that it includes, itself or through others.
ProjectFiles with_headers(const ProjectFile& source, const ProjectFiles& files);

// Whether the name is that of a header of the C library. Those of C++ are known by having no dot.
bool is_library_header(std::string_view name);

// Whether the path goes only downwards, and has nothing in it that would need escaping.
bool is_plain_path(std::string_view path);

}  // namespace shuffleproof::c
