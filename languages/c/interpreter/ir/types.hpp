// The types of C and C++, as the debug information gives them. They serve only to find decks and cards.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace shuffleproof::c {

enum class Form : std::uint8_t {
  unknown,  // void, a function, or a type without a definition
  integer,
  character,
  boolean,
  real,
  pointer,  // or reference
  array,
  record,
  packed,  // a union, or a struct with bit fields
  // From the standard library.
  string,
  vector,
  deque,
  list,
  generator,
  tree,        // the header of a set or a map
  hash_table,  // an unordered one
};

struct Type;

struct Member {
  std::string name;  // empty for a base class
  std::uint32_t offset = 0;
  const Type* type = nullptr;
};

struct Type {
  Form form = Form::unknown;
  std::string name;
  std::uint32_t size = 0;
  const Type* element = nullptr;  // of a pointer, an array or a container
  std::vector<Member> members;
  bool is_library = false;
  bool is_unsigned = false;

  std::uint32_t length() const { return element->size == 0 ? 0 : size / element->size; }  // of an array
  bool is_whole_number() const { return form == Form::integer || form == Form::character; }
};

struct Variable {
  std::string name;
  const Type* type = nullptr;
};

}  // namespace shuffleproof::c
