// The files of a submission in which to look for its shuffle. Names and words only say where to look first: a verdict
// always comes from the code.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grading/submission.hpp"

namespace shuffleproof::grading {

// In the order of the search.
enum class Standing {
  own,
  aside,     // what a build has made, an old copy of another file, or named as a test with nothing to test
  supplied,  // a test or a library, and so not to be taken for the student's work
  starter,   // just as it was handed out, and never judged
};

struct Candidate {
  std::string path;
  Standing standing = Standing::own;
  bool is_header = false;
  bool hints_at_shuffle = false;
  bool is_test = false;
};

// The texts of the files that were handed out.
class StarterCode {
 public:
  StarterCode() = default;
  explicit StarterCode(const Submission& handed_out);

  // Line ends do not count, as Git changes them.
  bool has(std::string text) const;

 private:
  std::set<std::string> texts_;
};

// All the code that was read, in order of path.
std::vector<Candidate> candidates_of(const Submission& submission, const StarterCode& starter);

// Whether the text has any word for chance, for cards or for moving them.
bool hints_at_shuffle(std::string_view text);

// Whether the text has the name as a whole word.
bool has_name(std::string_view text, std::string_view name);

}  // namespace shuffleproof::grading
