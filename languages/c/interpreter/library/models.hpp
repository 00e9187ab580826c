// The calls of the C and C++ libraries that are modelled, and not interpreted. Each is one row of a table.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "languages/c/interpreter/run/memory.hpp"

namespace shuffleproof::c {

struct Call {
  Memory& memory;
  const Function& callee;
  const Instruction& instruction;
  std::span<const Value> arguments;

  // An argument that the call lacks is unset.
  Value operator[](std::size_t index) const { return index < arguments.size() ? arguments[index] : Value{}; }
  std::uint64_t number(std::size_t index) const { return memory.number((*this)[index]); }
  std::int64_t signed_number(std::size_t index) const;
  Address address(std::size_t index) const { return memory.address((*this)[index]); }

  // The result of a call that gives a struct of two numbers, each in so many bytes.
  Value pair_of(std::uint64_t first, std::uint64_t second, std::uint32_t size) const;
};

// None if the function's own body is to run after all.
using Modelled = std::optional<Value>;

struct Model {
  std::string_view names;  // as in Function::name, with | between them
  // It must get all the numbers that it needs before it changes anything, as a Fork makes it run again.
  Modelled (*run)(Call&) = nullptr;
  bool draws = false;
  bool (*applies)(const Function&) = nullptr;  // null if it does to every function of that name
};

inline Modelled do_nothing(Call&) { return Value::number(0); }
inline bool is_declared_only(const Function& function) { return !function.has_body; }

// Null if the function has none. One that the user defines has none, unless --random names it.
const Model* model_of(Unit& unit, Function& function);

// Whether a name that the user gave means this function; its class or namespace may be left out.
bool is_named(const Function& function, std::string_view name);

// For a function with neither a body nor a model. In the lines before a shuffle, one that is given only numbers and
// fixed text, and whose result is not used, may be skipped, as a call that sets up a window may be. Throws Undecided
// for any other.
Value pass_over(const Call& call);

// None unless the model seeds a generator.
std::optional<GeneratorKind> seeded_by(const Model& model);

// A user may type anything. What is in a file or a string stream may have a form on which the program can rely.
enum class InputKind : std::uint8_t { typed, stored };
// The name of the value that says how many reads at one place succeed.
inline const std::string length_of_input = "the length of the input";
inline bool is_stored_input(const std::string& name) {
  return name.starts_with("the stored") || name == length_of_input;
}
// What the state's inputs give under this name, or else a value that is not known.
Value input_named(Memory& memory, const std::string& name);

// The same for what the program is about to read. One call may read several values, which `part` counts from 0.
Value next_input(Memory& memory, InputKind kind, std::size_t part = 0);

// How to declare the function with --random.
std::string advice_on_fair_draw(const std::string& name, std::size_t parameters, bool gives_real);

std::uint64_t rand_max_of(const Source& source);

// The characters up to the first 0, or up to a greatest length.
std::string read_text(Memory& memory, Address address, std::uint64_t longest = UINT64_MAX);
// With a 0 after them.
void write_text(Memory& memory, Address address, std::string_view text);

// Makes a std::string that holds the text, in bytes that hold none.
void construct_string(Memory& memory, Address address, std::string_view text);
inline constexpr std::uint32_t string_size = 32;

// Makes a generator whose seed is the caller's business.
void construct_generator(Memory& memory, Address address);

std::span<const Model> memory_models();
std::span<const Model> container_models();
std::span<const Model> hash_models();
std::span<const Model> math_models();
std::span<const Model> input_models();
std::span<const Model> output_models();
std::span<const Model> system_models();
std::span<const Model> string_models();
std::span<const Model> random_models();
extern const Model fair_draw_model;

}  // namespace shuffleproof::c
