// The code of a stack machine, to which each language and its library are lowered.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "languages/scripted/code/value.hpp"
#include "support/errors.hpp"

namespace shuffleproof::scripted {

enum class Dialect : std::uint8_t { python, java, javascript };

using Address = std::uint32_t;  // of an instruction
using FunctionId = std::uint32_t;
using LayoutId = std::uint32_t;

// The comments give the operands on the stack, and what `a`, `b` and `name` hold. Between statements it is empty.
enum class Op : std::uint8_t {
  constant,       // a: its number
  pop,            //
  copy,           // a: how far below the top
  lift,           // moves a value to the top. a: from how far below
  load,           // a: slot; b: scopes outwards
  load_global,    // likewise, but if it is unset the name is sought in the library
  load_member,    // seeks the name in the objects and classes around, as Java does
  find_receiver,  // likewise finds who has the method of this name. a: classes on the stack, to be tried last
  store,          // value -> value
  store_member,   // value -> value
  get_field,      // object -> value
  set_field,      // object value -> value
  define,         // object value -> object. a: whether it is static; b: its Type
  get_item,       // object key -> value
  set_item,       // object key value -> value
  make_list,      // a: so many items; b: their Type; name: its class in the library
  append,         // list value -> list
  make_object,    // its class or prototype -> object
  make_class,     // its base -> class
  make_function,  // a: its number
  unary,          // a: a Unary
  binary,         // a: a Binary; name: as it was written
  convert,        // a: to this Type; `any` boxes
  jump,           // a: where to
  jump_if,        //
  jump_unless,    //
  iterate,        // sequence -> iterator
  next,           // iterator -> value, or a jump
  call,           // callee arguments... a: how many, or -1 for one list of them; b: their keywords; name: if any
  invoke,         // receiver arguments...
  invoke_on,      // receiver class arguments... The method is sought from that class upwards.
  construct,      // class arguments...
  library,        // arguments... Calls the library's function of this name.
  primitive,      // arguments... b: its number
  return_value,   // a: whether the code gives one; b: the function
  yield,          //
  enter_scope,    // a: its layout
  leave_scope,    //
  renew_scope,    // gives the next turn of a loop variables of its own
  import,         // name: a module
  mark,           // where a function or a statement starts or ends, so that a run can pause there
  fail,           // name: the cause; a: whether the code itself throws
  unmodelled,     // name: what
};

enum class Unary : std::uint8_t { negate, plus, invert, logical_not };

enum class Binary : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  floor_divide,
  modulo,
  power,
  shift_left,
  shift_right,
  shift_unsigned,
  bit_and,
  bit_or,
  bit_xor,
  less,
  less_or_equal,
  greater,
  greater_or_equal,
  equal,  // Python's and JavaScript's ==, and Java's equals()
  same,   // is, ===, and Java's ==
};

inline constexpr std::int32_t spread_arguments = -1;

struct Instruction {
  Op op = Op::pop;
  bool is_callee = false;  // it names a function that is called at once
  bool is_in_loop = false;
  bool is_in_try = false;  // of its own function
  std::int32_t a = 0;
  std::int32_t b = 0;
  Symbol name = 0;
  Place place;
};

// A statement that is in no loop, from the mark before it to the mark after it.
struct Statement {
  Address begin = 0;
  Address end = 0;
  std::uint32_t block = 0;  // equal for statements that follow each other
  Place last;               // just behind it
  LayoutId layout = 0;      // of the scope that it is in
};

// A type as Java writes it, without its arguments.
struct Declared {
  Symbol name = 0;
  Type type = Type::any;
  int dimensions = 0;

  Type primitive() const { return dimensions == 0 ? type : Type::any; }
};

struct Parameter {
  Symbol name = 0;
  Declared declared;
  bool has_default = false;
};

// What a function gets first when it is called as a member.
enum class Receiver : std::uint8_t {
  none,
  hidden,       // `this`, in the slot after the parameters
  instance,     // Python's self
  class_itself  // Python's cls
};

struct Function {
  Symbol name = 0;
  Symbol owner = 0;  // its class, if it has one
  Dialect dialect = Dialect::python;
  int file = 0;  // an index into Program::files, or -1 in the library
  Place place;
  Address begin = 0;
  Address end = 0;
  LayoutId layout = 0;
  std::optional<FunctionId> parent;  // none for the top level of a file
  std::vector<Parameter> parameters;
  std::optional<std::size_t> rest;  // the parameter that takes further arguments
  Receiver receiver = Receiver::none;
  bool takes_any_keyword = false;
  bool is_static = false;
  bool is_constructor = false;
  bool is_accessor = false;  // a property or a getter
  bool is_generator = false;
  bool is_async = false;
  bool is_strict = false;     // JavaScript's strict mode
  bool is_decorated = false;  // by something that is not modelled
  std::vector<Statement> statements;

  bool is_library() const { return file < 0; }
};

// The variables of a scope, by slot.
struct Layout {
  std::vector<Symbol> names;
  std::optional<LayoutId> outer;
  std::optional<std::size_t> self;  // the slot of `this`, or of the class whose body this is
  std::set<std::size_t> members;    // the slots that belong to the body of a class in Python, and not to the scope

  std::optional<std::size_t> slot_of(Symbol name) const;
};

struct File {
  std::string name;
  FunctionId body = 0;
};

// Names that the interpreter itself uses. They have these numbers in every Program.
namespace names {
// clang-format off
#define SHUFFLEPROOF_NAMES(X) \
  X(none, "") X(self, "this") X(length, "length") X(prototype, "prototype") \
  X(constructor, "constructor") X(python_constructor, "__init__") X(java_constructor, "<init>()") X(initialiser, "<statics>") \
  X(outer, "<outer>") X(class_name, "__name__") X(is_list, "_is_list") X(flaw, "_flaw") \
  X(version, "_version") X(list, "_List") X(tuple, "_Tuple") X(string, "_Text") \
  X(number, "_Number") X(function, "_Function") X(iterator, "_Iterator") X(object, "_Object") \
  X(modules, "_modules") X(operate, "_operate") X(get_item, "_get_item") X(set_item, "_set_item") \
  X(iterate, "_iterate") X(truth, "_truth") X(viewed, "_viewed") X(others, "_others") \
  X(integrity, "<frozen>") X(int_value, "intValue()") X(equals, "equals()")
// clang-format on
#define SHUFFLEPROOF_NAME(name, text) name,
enum : Symbol { SHUFFLEPROOF_NAMES(SHUFFLEPROOF_NAME) };
#undef SHUFFLEPROOF_NAME
}  // namespace names

class Program {
 public:
  explicit Program(Dialect its_dialect);

  Symbol symbol(std::string_view text);
  const std::string& text_of(Symbol symbol) const { return texts_[symbol]; }
  std::size_t text_bytes() const { return text_bytes_; }

  // A Java method has "()" after its name, as it may share that with a field.
  Symbol method_symbol(std::string_view name);
  std::string bare_name(Symbol symbol) const;
  // "Deck.shuffle"
  std::string full_name(const Function& function) const;

  // The library's code comes first.
  Address first_of_users() const { return functions[files[0].body].begin; }
  std::span<const Instruction> users_code() const { return std::span(code).subspan(first_of_users()); }

  Dialect dialect;
  bool is_python_2 = false;
  std::vector<Instruction> code;
  std::vector<Value> constants;
  std::deque<Function> functions;
  std::vector<Layout> layouts;
  std::vector<std::vector<Symbol>> keywords{{}};  // of the last arguments of a call
  std::vector<File> files;                        // the one that was given comes first
  std::map<Symbol, Declared> field_types;         // and those of locals, in Java, to make up a deck of the right kind
  std::set<Symbol> classes;                       // Java's, without the interfaces

 private:
  std::deque<std::string> texts_;
  std::map<std::string, Symbol, std::less<>> symbols_;
  std::size_t text_bytes_ = 0;
};

}  // namespace shuffleproof::scripted
