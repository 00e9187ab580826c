// Where each declaration and statement of a file begins and ends, by its brackets and semicolons alone. So it can be
// had of code that does not compile.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "languages/c/tokens.hpp"

namespace shuffleproof::c {

enum class Scope : std::uint8_t { file, record, block };  // a namespace counts as the file

// A declaration or a statement. Its places are indices of tokens.
struct Construct {
  Scope scope = Scope::file;  // in which it stands
  std::size_t begin = 0;
  std::size_t end = 0;
  std::optional<std::size_t> colon;  // before its base classes, or the initialisers of a constructor
  std::optional<std::size_t> body;   // the first brace that has parts
  bool is_function = false;
  std::vector<std::size_t> names;  // that it declares, unless it is a statement
  std::vector<Construct> parts;
};

struct Outline : Tokens {
  explicit Outline(std::string_view text);

  // Empty past the end.
  std::string_view token(std::size_t index) const { return index < code.size() ? code[index] : ""; }

  // Whether the tokens from the index on are these.
  bool reads(std::size_t index, std::initializer_list<std::string_view> expected) const;

  // The constructs that hold the token, from the outermost.
  std::vector<const Construct*> around(std::size_t index) const;

  // Those outside every class and function, in namespaces too.
  std::vector<const Construct*> declarations() const;

  std::vector<std::size_t> closers;  // by token: the bracket that closes it, or else the token itself
  std::vector<Construct> constructs;
};

}  // namespace shuffleproof::c
