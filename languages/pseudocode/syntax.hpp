// The syntax tree of the program language, of the arithmetic in claims, and of questions. Names are in lower case.
// The many ways in which books print a statement all become the few kinds below.
#pragma once

#include <gmpxx.h>

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "enumerate/graph/graph.hpp"

namespace shuffleproof::syntax {

enum class Operator {
  number,     // no operands
  variable,   // no operands; n is a variable too
  cell,       // name[operand]
  random,     // random(low, high); only in programs
  factorial,  // only in claims
  binomial,   // C(top, bottom); only in claims
  negate,
  logical_not,
  add,
  subtract,
  multiply,
  divide,     // rounds towards zero, as in C
  remainder,  // has the sign of the dividend, as in C
  power,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  logical_and,
  logical_or,
  modulo,        // has the sign of the divisor, as in books
  floor_divide,  // rounds down
  // Only in questions.
  place,  // place(card)
  count,  // count(name = first to last: term), and likewise the next three
  sum,
  all,
  any,
};

struct Expression {
  Operator op = Operator::number;
  Place place;
  mpz_class number;
  std::string name;
  std::vector<Expression> operands;
  int depth = 1;  // of this tree; bounded, so that it is safe to recurse
};

struct Statement;
using Block = std::vector<Statement>;

// A target is a variable or a cell.
struct Assign {
  Expression target;
  Expression value;
};
struct Swap {
  Expression left;
  Expression right;
};
struct MoveTo {
  Expression cell;
  Expression position;
};
struct Sort {
  std::string array;
  std::string keys;
};
struct Riffle {
  std::string array;
  Block steps;  // what it does
};
enum class Direction { up, down };
struct For {
  std::string variable;
  Expression first;
  Direction direction = Direction::up;
  Expression last;
  Block body;
  bool body_names_variable = true;
};
struct While {
  Expression condition;
  Block body;
};
struct Repeat {
  Block body;
  Expression until;
};
struct Branch {
  Expression condition;
  Block body;
};
struct If {
  std::vector<Branch> branches;
  Block otherwise;
};
// An assignment whose value --set can replace.
struct Parameter {
  std::string name;
  Expression value;
};
struct Slice {
  Expression first;
  Expression last;
};
// Ends the program with this result. A program that runs to its end has the deck as its result.
struct Return {
  std::string array;
  std::optional<Slice> slice;
};

struct Statement {
  Place place;
  std::variant<Assign, Swap, MoveTo, Sort, Riffle, For, While, Repeat, If, Parameter, Return> action;
};

// A parameter of the heading. It has no default, so --set must give it a value.
struct HeadingParameter {
  std::string name;
  Place place;
};

struct Program {
  int origin = 0;
  bool origin_is_implied = false;  // by a heading, in a program that does not state it
  std::string deck_name = "a";     // in the text. The tree exchanges this name with "a", which is always the deck.
  std::optional<Goal> goal;        // the one that is stated, or else `set` if a part of an array is returned
  bool returns_part = false;
  std::vector<std::string> arrays{"a"};  // the deck first
  std::vector<std::string> parameters;
  std::vector<HeadingParameter> inputs;
  Block body;
  Place end;  // of the last statement
};

}  // namespace shuffleproof::syntax
