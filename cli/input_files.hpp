// The files that a command line names, with those in its folders and those that they include.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/invocation.hpp"
#include "support/errors.hpp"

namespace shuffleproof {

// A file that is, or may be, somebody's shuffle.
struct Submission {
  std::string path;
  std::optional<Problem> refusal;  // why it is not even opened
};

struct FolderContents {
  std::vector<Submission> submissions;   // in order of path; at least one, if only to say that there is none
  std::vector<std::string> other_files;  // that hold no code, by their extensions
};

bool names_folder(const ShuffleArgument& argument);

// All that is in the folder or below it, but for clutter and for headers that a submission includes.
FolderContents contents_of(const std::string& folder, const ShuffleOptions& options);

// Throws InputError if -o or --certificate would write over a file that the command reads, or over each other.
void protect_inputs(const Invocation& invocation);

}  // namespace shuffleproof
