// The whole state of a running program. It is plain data, and a copy is a program that runs on by itself.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "languages/scripted/code/program.hpp"

namespace shuffleproof::scripted {

enum class Shape : std::uint8_t {
  instance,
  list,
  scope,      // items: its variables
  klass,      // items: its constructor in JavaScript, and the scope around it in Java
  cursor,     // items: a list, and the next index
  generator,  // items: a function with the scope that it stands in, and its next address
  bound,      // items: a receiver, and its method or the name of that
};

struct Field {
  Symbol name = 0;
  bool is_static = false;
  Type type = Type::any;
  Value value;
};

struct Object {
  Shape shape = Shape::instance;
  Type element = Type::any;  // of a Java array
  std::uint32_t site = 0;    // the address that made it, or a scope's layout
  Value parent;              // its class, base, prototype or outer scope
  Value missing;             // if set: the unknown that stands for the items of a list, or for any other field
  std::vector<Value> items;
  std::vector<Field> fields;

  Field* field(Symbol name) {
    for (Field& each : fields) {
      if (each.name == name) return &each;
    }
    return nullptr;
  }
};

struct Frame {
  FunctionId function = 0;
  Address next = 0;
  ObjectId scope = 0;
  std::uint32_t base = 0;  // the height of the stack below it
  Value self;              // the object that it constructs, or the generator that it runs
};

// A draw that is made when its value is needed. Draws that are only compared with each other get ranks instead.
struct PendingDraw {
  std::int64_t low = 0;
  std::uint64_t span = 0;          // the highest value less the lowest
  std::uint64_t scale = 1;         // of a digit that waits to be joined to a lower one
  std::uint8_t fraction_bits = 0;  // if not 0, the value is divided by 2 to this power
  bool is_enumerated = false;      // each value is followed on its own, and not as a term
  bool is_loop_test = false;       // see Outcomes::loop_test
  Type type = Type::any;
  std::int32_t rank = -1;
  Place place;
  Value drawn;
};

// What a run that has stopped is waiting for.
struct Wait {
  std::uint32_t draw = 0;
  bool for_rank = false;
};

// Whether the library is in the middle of a sort. Only a short one makes the very comparisons that TimSort makes.
enum class Sorting : std::uint8_t { none, short_list, long_list };

// The loop whose counter has been forgotten, if any. See reduce/long_loops.cpp.
struct FoldedLoop {
  Address top = 0;
  std::uint32_t frames = 0;  // how many there are while it runs
  bool operator==(const FoldedLoop&) const = default;
};

struct World {
  static constexpr ObjectId library = 0;  // the scope of the library

  // Those from `used` on are spare, and keep their memory for the next use.
  std::deque<Object> objects;
  std::uint32_t used = 0;
  std::uint32_t library_objects = 0;  // the first so many were made by the library's top level
  std::vector<Value> modules;         // the scope of each file that has been started

  std::vector<Frame> frames;
  std::vector<Value> stack;
  Value result;  // what the outermost function has returned or yielded

  std::vector<PendingDraw> draws;
  std::uint32_t ranked = 0;  // how many draws have ranks, counting those that have been dropped
  std::optional<Wait> wait;
  bool has_drawn = false;
  Sorting sorting = Sorting::none;
  std::uint32_t last_seed = 0;  // from the clock
  FoldedLoop folded;

  // On the way to the call.
  bool runs_as_main = true;
  bool is_in_main = false;
  bool has_skipped = false;
  Place skipped_seed;  // a call of seed() that was not followed
};

// What the tags stand for.
struct Cards {
  std::vector<Value> values;
  bool are_made_up = false;
  bool are_letters = false;          // of a string
  bool are_seen = false;             // the code looks at their values, so each keeps its number
  bool keep_numbers = false;         // although their values are not seen
  std::optional<bool> are_distinct;  // by the language's own test, once that has been needed
};

}  // namespace shuffleproof::scripted
