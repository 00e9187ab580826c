// Functions, in the compact form in which they are interpreted.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "enumerate/graph/graph.hpp"
#include "languages/c/interpreter/ir/types.hpp"
#include "languages/c/interpreter/ir/value.hpp"
#include "languages/common/operation.hpp"

struct LLVMOpaqueValue;

namespace shuffleproof::c {

// A register from 0 up, or the constant with the index ~operand.
using Operand = std::int32_t;
inline constexpr Operand no_operand = -1;  // the first constant, which is unset

// Where objects come from: a variable, or a call that allocates.
struct Site {
  std::string name;                       // for messages
  std::uint32_t stride = 0;               // the size of an element, if it is an array
  std::uint32_t made_up_for = 0;          // the name of the pointer, if its size is made up
  std::vector<std::uint32_t> boundaries;  // the offsets at which one field ends and the next begins
  bool is_engine = false;                 // then it has only `generator_size` bytes
  std::uint32_t row_size = 0;             // of the innermost arrays, if it is a table
  bool is_node = false;                   // of a linked list
};

// The state of a generator is modelled in its first bytes. The other 5,000 of a Mersenne twister would slow every step.
inline constexpr std::uint32_t generator_size = 4;

enum class Opcode : std::uint8_t {
  compute,     // result = operation(a, b)
  copy,        // result = a
  select,      // result = a ? b : c
  allocate,    // result = room for `a` times `size` bytes, from the site c
  load,        // result = the `size` bytes at a
  store,       // the `size` bytes at a = b
  copy_bytes,  // the `size` bytes at a = those at b
  offset,      // result = a + b * size, where b has operand_width bits
  confine,     // result = a, confined to the `size` bytes there
  extract,     // result = the `size` bytes at the offset c of the value a
  call,        // result = a(arguments)
  jump,        // to c
  branch,      // to c if a, and else on to the next instruction
  give_back,   // return a
  declare,     // the variable c lives at a
  unreachable,
  unsupported,
};

// What a load makes of bytes that were never set.
enum class UnsetBytes : std::uint8_t {
  carried,  // along, until something uses them
  refused,  // as the value is only assigned, and nothing else would notice
  zeroed,   // as a bit field is being written into them
};

struct Instruction {
  Opcode opcode = Opcode::unsupported;
  Operation operation;  // for a call, its width is that of the result
  UnsetBytes unset_bytes = UnsetBytes::carried;
  bool gives_float = false;          // for a call
  bool is_unordered = false;         // it is part of an operand in Body::unordered
  std::int32_t ends_unordered = -1;  // the entry of Body::unordered whose operands it takes
  Operand result = no_operand;
  Operand a = no_operand;
  Operand b = no_operand;
  std::int32_t c = no_operand;
  std::uint64_t size = 0;
  std::vector<Operand> arguments;
  std::vector<std::uint8_t> argument_widths;
  Place place;
  LLVMOpaqueValue* original = nullptr;

  bool jumps() const { return opcode == Opcode::jump || opcode == Opcode::branch; }
  std::vector<Operand> operands() const;  // that it reads
};

struct Parameter {
  std::uint8_t width = 0;         // 0 unless it is an integer
  std::uint32_t result_size = 0;  // if it points to the room for the function's result
};

// Operands that the language may evaluate in any order. Each is the list of its instructions.
using UnorderedOperands = std::vector<std::vector<std::uint32_t>>;

struct Body {
  std::vector<Instruction> instructions;
  std::vector<Value> constants{Value{}};
  std::vector<Site> sites;
  std::vector<Parameter> parameters;  // as LLVM has them, in the first registers
  std::uint32_t registers = 0;
  bool catches = false;  // has a catch clause

  // For users' functions: the parameters as the source has them, and then the locals.
  std::vector<Variable> variables;
  std::size_t parameter_variables = 0;
  const Type* result_type = nullptr;
  std::vector<UnorderedOperands> unordered;

  std::vector<std::uint32_t> successors(std::uint32_t index) const;

  // The registers that may be read after the instruction with this index. Worked out on first use.
  const std::vector<Operand>& live_after(std::uint32_t index) const;

 private:
  mutable std::vector<std::vector<Operand>> live_;
};

struct Model;

struct Function {
  LLVMOpaqueValue* original = nullptr;
  ObjectId id = 0;
  std::string full_name;  // demangled
  std::string name;       // without parameters and template arguments: "std::vector::push_back"
  std::string header;     // the user's header that defines it, if it is not in the file itself
  bool has_body = false;
  bool is_users = false;
  int line = 0;
  std::optional<Body> body;           // decoded on first use
  std::optional<const Model*> model;  // looked up on first use
};

}  // namespace shuffleproof::c
