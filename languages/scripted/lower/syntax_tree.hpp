// Parses with tree-sitter, which no other file sees.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "languages/scripted/code/program.hpp"

namespace shuffleproof::scripted {

// Types and fields have the names that the grammar gives them. Comments are left out.
struct Node {
  std::string_view type;   // empty for a node that is not there
  std::string_view field;  // that it has in its parent
  std::string_view text;
  Place place;
  Place last;  // just behind it
  std::vector<Node> parts;
  std::vector<Node> tokens;  // keywords and punctuation

  explicit operator bool() const { return !type.empty(); }
  bool is(std::string_view other) const { return type == other; }

  // Each gives an empty node if there is none.
  const Node& operator[](std::string_view its_field) const;
  const Node& part(std::size_t index) const;
  const Node& part_of_type(std::string_view its_type) const;

  bool has_token(std::string_view token) const;

  // Whether this node or one below it passes the test.
  template <class Test>
  bool contains(const Test& test) const {
    if (test(*this)) return true;
    for (const Node& each : parts) {
      if (each.contains(test)) return true;
    }
    return false;
  }
};

// The text must outlive the tree. Throws InputError for a mistake of syntax, and Undecided past the limit on nesting.
Node parse(Dialect dialect, const std::string& file_name, std::string_view text);

}  // namespace shuffleproof::scripted
