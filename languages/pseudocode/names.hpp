// The names of a program: which are arrays and which are variables, and how each array is used. A name is one or the
// other throughout.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "languages/pseudocode/lexer.hpp"
#include "languages/pseudocode/syntax.hpp"

namespace shuffleproof {

struct ArrayUse {
  std::string name;       // in the text
  std::string tree_name;  // see syntax::Program::deck_name
  Place first_use;        // line 0 if it has none
  bool is_declared = false;
  bool is_written = false;
  bool is_copied = false;                  // a cell of it is assigned to another cell, or swapped, moved or sorted
  bool is_set = false;                     // a set of cards, as a flag for each
  std::optional<syntax::Expression> last;  // its last position, if it was declared with fewer than n
};

class Names {
 public:
  Names(const SourceText& source, std::string deck);

  const std::string& deck() const { return deck_; }
  std::deque<ArrayUse>& arrays() { return arrays_; }  // the deck first

  // Null if there is none yet.
  ArrayUse* find_array(const std::string& name);
  ArrayUse& array_of(const syntax::Expression& cell);

  // These fail if the name is of the other kind.
  ArrayUse& use_array(const std::string& name, Place place);
  void use_variable(const Token& name);

  // A parameter of the heading. It fails if an earlier one differs from it only in letter case.
  void declare_parameter(const Token& name);

  // Notes that the program writes to the variable or cell.
  void assign(const syntax::Expression& target);

  std::size_t mentions(const std::string& variable) const;  // so far
  bool is_assigned(const std::string& variable) const { return assigned_.contains(variable); }
  const std::set<std::string>& assigned() const { return assigned_; }
  bool assigns_every_variable() const;

  // One for each variable that is spelt in two ways.
  std::vector<std::string> warnings() const;

 private:
  struct Spellings {
    std::string_view first;
    std::string_view other;
    std::set<Place> other_places;
    bool is_parameter = false;
  };

  Spellings& note_spelling(const Token& name);
  [[noreturn]] void reject_clash(Place place, const Spellings& spellings) const;

  SourceText source_;
  std::string deck_;
  std::deque<ArrayUse> arrays_;
  std::map<std::string, std::size_t> mentions_{{"n", 1}};
  std::set<std::string> assigned_{"n"};
  std::map<std::string, Spellings> spellings_;
};

}  // namespace shuffleproof
