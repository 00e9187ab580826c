// Writes instructions, and keeps track of the functions, variables and loops around them.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "languages/scripted/code/program.hpp"
#include "languages/scripted/lower/syntax_tree.hpp"

namespace shuffleproof::scripted {

struct Variable {
  Symbol name = 0;
  int level = 0;  // how many scopes lie around its own when the code runs
  int slot = 0;
  Type type = Type::any;
  bool is_inferred = false;  // Java's `var`, which has the type of its first value
  bool is_constant = false;
  bool is_global = false;  // if it is unset, the name is sought in the library
};

class Builder {
 public:
  // `file` is as in Function.
  Builder(Program& program, Dialect dialect, int file) : program_(program), dialect_(dialect), file_(file) {}

  // A jump's target. It may be used before it is bound.
  struct Label {
    std::optional<Address> address;
    std::vector<Address> jumps;
  };

  // Something that `break` or `continue` can name.
  struct Exit {
    std::string_view name;
    Label* on_break = nullptr;
    Label* on_continue = nullptr;  // null if it is no loop
    bool takes_plain_break = true;
    int level = 0;
  };

  // The names of one block of the text.
  struct Block {
    std::map<std::string_view, Variable> variables;
    int function_depth = 0;
    bool is_class_body = false;  // Python's, which the methods in it do not see
  };

  // What starts afresh in each function.
  struct Context {
    FunctionId function = 0;
    std::vector<Exit> exits;
    int loops = 0;
    int tries = 0;
    Label after;
  };

  Symbol symbol(std::string_view text) { return program_.symbol(text); }
  bool is_library() const { return file_ < 0; }
  Address here() const { return static_cast<Address>(program_.code.size()); }

  template <class Number = int>
  Instruction& emit(Op op, Number a = {}, int b = 0, Symbol name = 0) {
    return add({.op = op, .a = static_cast<std::int32_t>(a), .b = b, .name = name});
  }
  Instruction& emit_named(Op op, std::string_view name, int a = 0, int b = 0) { return emit(op, a, b, symbol(name)); }
  void constant(Value value);
  void integer(std::int64_t number);
  void text(std::string_view text) { constant(Value::text(symbol(text))); }
  void nothing();  // what a function returns if it does not say
  void unknown(std::string_view name, Origin origin = Origin::outside);
  void unmodelled(std::string_view what) { emit_named(Op::unmodelled, what); }
  void jump(Op op, Label& label);
  void bind(Label& label);

  // Starts a function, with a block for its parameters.
  Function& begin_function(std::string_view name, const Node& node);
  // Makes the parameters that were declared so far its own, and adds `this` if it takes that.
  void end_parameters();
  // Leaves the function on the stack, unless it is the top level of a file.
  FunctionId end_function();
  Function& function() { return program_.functions[contexts_.back().function]; }
  Context& context() { return contexts_.back(); }

  // A block has a scope of its own when the code runs only if a closure may outlive one turn of a loop.
  void begin_block() { blocks_.push_back({.function_depth = static_cast<int>(contexts_.size())}); }
  void end_block() { blocks_.pop_back(); }
  Block& block() { return blocks_.back(); }
  Layout& enter_scope();
  void leave_scope();
  LayoutId layout() const { return layouts_.back(); }
  int level() const { return static_cast<int>(layouts_.size()) - 1; }

  Variable& declare(std::string_view name, Type type = Type::any);
  Variable temporary();
  std::optional<Variable> find(std::string_view name) const;
  // The variable of this name at the top level of the file, which is made if need be.
  Variable global(std::string_view name);
  void load(const Variable& variable);
  void store(const Variable& variable);  // leaves the value on the stack
  Variable keep();                       // pops the top of the stack into a new temporary

  // Jumps out of the innermost loop or switch, or the one of this name.
  void leave(std::string_view name, bool is_continue);

 protected:
  Program& program_;
  Dialect dialect_;
  int file_;
  Place place_;  // of the instructions that come next

 private:
  Instruction& add(Instruction instruction);
  Variable new_slot(Symbol name, int level);
  LayoutId add_layout();

  std::vector<Context> contexts_;
  std::vector<Block> blocks_;
  std::vector<LayoutId> layouts_;
};

}  // namespace shuffleproof::scripted
