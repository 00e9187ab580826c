// The syntax tree of the program language, and of the arithmetic in claims. Names are in lower case.
#pragma once

#include <gmpxx.h>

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

struct Statement {
  Place place;
  std::variant<Assign, Swap, MoveTo, Sort, For, While, Repeat, If, Parameter> action;
};

struct Program {
  int origin = 0;
  std::vector<std::string> arrays{"a"};  // the deck first
  std::vector<std::string> parameters;
  Block body;
  Place end;  // of the last statement
};

}  // namespace shuffleproof::syntax
