// The table of languages. Code outside a front end knows only this, and never asks which language it has.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "languages/common/edit.hpp"
#include "languages/shuffle.hpp"
#include "support/errors.hpp"

namespace shuffleproof {

namespace syntax {
struct Expression;
}

// Fair draws as a student would write them, for advice.
struct DrawIdioms {
  std::string_view up_to_i;  // from 0..i
  std::string_view from_i;   // from i..n-1
};

struct FrontEnd {
  Language language;
  std::string_view name;  // as a certificate gives it
  std::vector<std::string_view> extensions;
  std::vector<std::string_view> header_extensions;  // of files that are read through those that include them
  std::vector<std::string_view> comment_marks;      // each starts a comment wherever it stands in a line

  // Real code lies in files of its own, among other code, and draws from its own library's generator.
  bool is_real_code = false;
  DrawIdioms draws;  // of real code

  // See open_shuffle.
  std::unique_ptr<Shuffle> (*open)(Source source, std::uint64_t memory_bytes) = nullptr;

  // Takes the text of an opened shuffle apart into the files that it was made from.
  std::vector<SourceFile> (*files_in)(std::string_view text) = nullptr;

  // The paths of the other files that opening reads. Null if the language includes none.
  std::vector<std::string> (*included_files)(const Source& source) = nullptr;

  // Makes the cache that processes which are forked from now on will share. Null if there is none.
  void (*share_cache)() = nullptr;

  // Parses the text, and gives the names that --set can set, in lower case. Null if the front end itself refuses a
  // name that it does not know.
  std::vector<std::string> (*parameters)(const Source& source) = nullptr;

  // The edits among which to search for a remedy, the likeliest first. Null if the text is not edited.
  std::vector<Edit> (*small_edits)(const Source& source) = nullptr;
};

// In the order of the enumerators of Language.
std::span<const FrontEnd> front_ends();

const FrontEnd& front_end_of(Language language);

enum class FileRole {
  program,  // in a language that is read
  header,
  unread,  // code in a language that is not read, or an archive
  other,   // taken as pseudo-code if it is named, and as no code at all in a folder
};

FileRole role_of(std::string_view path);

// The program language, for a file that is in no other.
Language language_of(std::string_view path);

bool is_archive(std::string_view path);

// "mix.c" for "mix.c.txt", which is what Notepad and some upload forms make of it. Any other path stays as it is.
std::string_view without_added_txt(std::string_view path);

// Opens the source, or each of its rival shuffles in turn. What keeps one from opening goes to `refused`.
void for_each_shuffle(const Source& source, std::uint64_t memory_bytes, const std::function<void(Shuffle&)>& opened,
                      const std::function<void(const Setback&)>& refused);

// The arithmetic of the program language, for claims. Throws InputError, or Undecided past a limit.
syntax::Expression read_arithmetic(std::string_view name, std::string_view text);

}  // namespace shuffleproof
