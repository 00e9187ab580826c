// The names that Canvas and Moodle give to the files of a class when they export it.
#pragma once

#include <optional>
#include <string>

namespace shuffleproof::grading {

struct ExportName {
  std::string student;   // the part that all of one student's entries share
  std::string original;  // what the student called it
};

// As "name_1234_56789_Deck-1.java" or "Name_1234_assignsubmission_file_Deck.java". None for any other name.
std::optional<ExportName> read_export_name(const std::string& name);

}  // namespace shuffleproof::grading
