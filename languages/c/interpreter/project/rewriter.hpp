// Changes the text of a source and its headers where clang has found errors. Lines keep their numbers.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "languages/c/bundle.hpp"
#include "languages/c/interpreter/project/outline.hpp"

namespace shuffleproof::c {

// A call of this stands where a statement was left out. It has no body, so no path gets past it.
inline constexpr std::string_view gap_function = "shuffleproof_gap";

// What is wrong at a place. It also stands for the gap that is left there.
struct Diagnostic {
  std::string file;  // empty if the place is in no file of the project
  Place place;
  std::string cause;
};

class Rewriter {
 public:
  explicit Rewriter(const ProjectFiles& files);

  // Empty if the error is at no token.
  std::string_view token_at(const Diagnostic& error) const;

  // Rewrites what GCC or Visual Studio accepts, and clang does not, to what clang accepts and means the same.
  void translate(const Diagnostic& error, Language language);

  // Leaves out each statement or declaration that has an error.
  void leave_out(const std::vector<Diagnostic>& errors);

  // Leaves out all that depends on an #if, if the macro that it tests may come from a header that was not found.
  void leave_out_open_conditions(const std::vector<std::string>& given_macros);

  // None if nothing has changed.
  std::optional<ProjectFiles> rewritten() const;

  // The words of what was taken out, and of every macro, which may have been used there.
  std::set<std::string> lost_words() const;

  std::vector<Diagnostic> gaps;

 private:
  struct File {
    const ProjectFile& original;
    Outline outline;
    std::map<std::size_t, std::string> insertions;  // before a token
    std::set<std::size_t> removed;
  };
  struct Spot {
    std::size_t file = 0;
    std::size_t token = 0;
  };

  std::optional<Spot> spot_of(const Diagnostic& error) const;
  void leave_out(File& file, std::size_t token, const std::string& cause);
  void leave_out_uses(std::string_view name, bool may_be_member, const std::string& cause);
  void leave_out_macros_with(std::string_view word, const std::string& cause);
  static void replace(File& file, std::size_t begin, std::size_t end, const std::string& text);

  std::deque<File> files_;
  std::set<std::string_view> left_out_macros_;
};

}  // namespace shuffleproof::c
