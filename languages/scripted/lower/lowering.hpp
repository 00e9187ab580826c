// What the three lowerings share: operators, assignments, calls and the statements that steer.
//
// Nothing is refused here. What is not modelled becomes an instruction that says so, if a path ever reaches it.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "languages/scripted/lower/builder.hpp"

namespace shuffleproof::scripted {

// Each adds the code of one file to the program, and returns its top level. `file` is as in Function.
FunctionId lower_python(Program& program, const Node& root, int file);
FunctionId lower_java(Program& program, const Node& root, int file);
FunctionId lower_javascript(Program& program, const Node& root, int file);

class Lowering : public Builder {
 public:
  using Builder::Builder;
  virtual ~Lowering() = default;

 protected:
  using Part = std::function<void()>;

  // A place that can be assigned to. Its operands are on the stack.
  struct Target {
    enum class Form { variable, member, field, item };
    Form form = Form::variable;
    Variable variable;
    Symbol name = 0;

    int operands() const { return form == Form::item ? 2 : form == Form::field; }
  };

  struct Loop {
    Part test;  // jumps to `done`
    Part body;
    Part step;
    Part otherwise;  // if no `break` ends it
    bool tests_last = false;
    Label done;
  };

  // These return false for a node that they do not know.
  virtual bool lower_expression(const Node& node) = 0;
  virtual bool lower_statement(const Node& node) = 0;
  virtual Target target(const Node& node) = 0;
  // The type that the text alone shows a number of Java's to have at least. `any` if it shows none.
  virtual Type evident_type(const Node& /*node*/) { return Type::any; }
  // Pops a value into a target or a pattern.
  virtual void assign(const Node& node);

  void expression(const Node& node);
  void statement(const Node& node);
  void statements(std::span<const Node> nodes);
  void discard(const Node& node);
  void unmodelled_node(const Node& node);

  void fetch(const Target& target);  // leaves the operands
  void put(const Target& target);    // takes the operands and a value, and leaves the value
  void assignment(const Node& left, const Node& right);
  void compound_assignment(const Node& node);
  void increment(const Node& node, const Node& operand);
  // `a, b = b, a`, without making a list. False if the sides do not pair off.
  bool parallel_assignment(const Node& left, const Node& right);

  void unary(std::string_view sign, const Node& operand);
  void binary(std::string_view sign);
  void infix(const Node& node);
  void conditional(const Node& test, const Part& if_true, const Part& if_false);
  void is_nothing();  // null or undefined
  void primitive(std::string_view name, int arguments);
  void library(std::string_view name, int arguments) { emit_named(Op::library, name, arguments); }

  void sequence(std::span<const Node> items, Symbol list_class);
  // Emits the arguments and then the call.
  void call(Op op, Symbol name, std::span<const Node> arguments);
  // In the library, `primitive.size(list)` is a primitive. False for any other call.
  bool primitive_call(const Node& receiver, const Node& name, const Node& arguments);
  void callee(const Node& node);

  void loop(Loop& loop);
  void while_loop(const Node& node, const Part& otherwise = {});
  // The sequence is on the stack. `turn` finds each item there.
  void for_each(const Part& turn, const Part& otherwise = {});
  void labelled(const Node& label, const Node& body);
  void try_statement(const Node& body, bool catches, const Node& otherwise, const Node& finally);
  void return_statement(const Part& value);
  void throw_statement(const Node& thrown);
  void yield(const Part& value);
  // Gives a parameter its value if the call has left it out.
  void default_value(const Variable& parameter, const Part& value);

  void number(std::string_view text);
  // With its escapes undone. None for one that is not modelled.
  static std::optional<std::string> unescaped(std::string_view text);
  void string_literal(std::string_view text);

 private:
  std::string_view label_;  // of the loop that comes next
  std::uint32_t blocks_seen_ = 0;
};

}  // namespace shuffleproof::scripted
