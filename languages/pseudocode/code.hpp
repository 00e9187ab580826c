// A program compiled to instructions on registers. Temporaries are registers too, so that one liveness analysis
// covers everything that a state could hold.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "languages/pseudocode/syntax.hpp"

namespace shuffleproof::language {

using Register = std::int32_t;  // variables and temporaries from 0 up, and constants from -1 down
using Address = std::uint32_t;

inline constexpr Register cards_register = -1;  // holds n
inline constexpr std::uint32_t deck_array = 0;

enum class Opcode : std::uint8_t {
  copy,         // result = left
  compute,      // result = left op right
  draw,         // result = random(left, right)
  load,         // result = array[left]
  store,        // array[left] = right
  move,         // array[left] goes to position right
  sort,         // array is sorted by the array `keys`
  riffle,       // does nothing: the instructions from here up to target riffle the array
  jump,         // to target
  jump_unless,  // to target if left is 0
  end,          // the result is the array
  end_slice,    // the result is array[left..right]
};

struct Instruction {
  Opcode opcode = Opcode::end;
  syntax::Operator op = syntax::Operator::add;
  Register result = 0;
  Register left = cards_register;
  Register right = cards_register;
  std::uint32_t array = deck_array;
  std::uint32_t keys = 0;
  Address target = 0;
  Place place;
  bool is_loop_test = false;    // for a draw: see Outcomes::loop_test
  bool names_a_member = false;  // for a load or a store: see as_member
};

// The program reads array[variable + offset] somewhere.
struct Cursor {
  std::uint32_t array;
  Register variable;
  std::int64_t offset;
  bool operator==(const Cursor&) const = default;
};

struct Code {
  std::vector<Instruction> instructions;  // the last is an `end`
  std::vector<std::string> variables;     // the name of each register from 0 up; empty for a temporary
  std::vector<mpz_class> constants{0};    // register -1 - k holds constant k; the first stands in for n
  std::vector<std::string> arrays;        // as the text names them
  std::vector<bool> is_result;            // for each array: whether the program can end with it
  std::vector<Cursor> cursors;
  std::vector<std::string> warnings;  // about the text
  int origin = 0;
  bool has_foldable_loop = false;
};

// A folded loop has no counter, and a draw in place of its test.
enum class LongLoops : std::uint8_t { counted, folded };

Code compile(const syntax::Program& program, const std::map<std::string, mpz_class>& parameters,
             LongLoops long_loops = LongLoops::counted);

}  // namespace shuffleproof::language
