// Everything that a running program has. A copy is cheap, as objects are shared until they are written.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "enumerate/reductions/watched_machine.hpp"
#include "languages/c/interpreter/ir/code.hpp"
#include "languages/common/cases.hpp"

namespace shuffleproof::c {

enum class Storage : std::uint8_t { stack, heap, global, bundle };

struct Object {
  std::vector<Cell> cells;
  const Site* site = nullptr;
  Storage storage = Storage::heap;
  std::uint32_t frame = 0;  // for one on the stack: the index of its frame
};

struct ObjectSlot {
  std::shared_ptr<Object> object;  // null once freed
  std::uint16_t generation = 0;
};

struct Frame {
  Function* function = nullptr;
  const Body* body = nullptr;
  std::uint32_t next = 0;  // the instruction to run; during a call, that call
  std::uint32_t first_register = 0;
  std::uint32_t first_local = 0;
  bool is_in_unordered = false;  // some caller stands at an instruction that is

  const Instruction& instruction() const { return body->instructions[next]; }
};

// A call that returns each number from `low` to `high` with equal chance.
struct Draw {
  Exact low = 0;
  Exact high = 0;
  std::string_view name;           // for messages
  std::uint8_t fraction_bits = 0;  // if not 0, it returns a float: the number over 2 to this power
  bool has_chosen_bounds = false;  // by the caller, who then hardly cuts it down further

  // An observer answers the last two.
  enum class Origin : std::uint8_t { call, loop_test, postponed };
  Origin origin = Origin::call;

  Progression values() const { return {low, 1, high - low + 1}; }
};

struct SettledTerm {
  TermId term = 0;
  std::uint64_t bits = 0;
};

// The generators that the C library keeps to itself.
enum class HiddenGenerator : std::uint8_t { rand, drand48 };

// A generator of the library's own and an engine draw differently from one seed.
enum class GeneratorKind : std::uint8_t { hidden, engine };

// The bytes of one object that an instruction has used, itself or through the functions that it calls.
struct Access {
  std::uint32_t frame = 0;
  std::uint32_t instruction = 0;
  Address begin;
  std::int32_t end = 0;
  bool is_write = false;
};

// What the program is given when it reads a value, by the name of the place that reads it.
using Inputs = std::map<std::string, Value>;

struct State {
  std::vector<ObjectSlot> objects;
  std::vector<ObjectId> free_ids;
  std::vector<std::shared_ptr<Object>> globals;  // from first_global; null or missing until written
  std::vector<Frame> frames;
  std::vector<Value> registers;
  std::vector<ObjectId> locals;

  // The address of each variable of the outermost function, once it has one.
  std::vector<Value> variables;
  Value result;          // what the outermost function returned
  Value result_address;  // where its caller keeps that

  std::optional<Draw> draw;  // at which the program stands

  // What is known of the latest draw.
  std::shared_ptr<const Domain> domain;
  std::vector<SettledTerm> settled;

  std::array<Value, 2> hidden_generators;
  // By GeneratorKind: the latest seed from the clock or the caller that has been drawn from, or 0.
  std::array<std::uint32_t, 2> seeds_drawn_from{};

  std::map<Place, std::uint32_t> reads_at;
  std::optional<ObjectId> ended_stream;  // whose latest read has failed
  std::shared_ptr<const Inputs> inputs;
  std::vector<Access> accesses;  // by the unordered operands that are being evaluated

  std::uint64_t observed = 0;                 // what an observer needs to remember; it is part of the state
  std::vector<shuffleproof::Access> touched;  // since the last draw, if the observer notes that

  std::vector<bool> unborn;  // by card, where the shuffle makes its cards as it goes
  std::uint16_t stamp = 0;   // counts stores of cards

  // Only the latest are kept, as the domain can settle the others again.
  void note_settled(SettledTerm term) {
    constexpr std::size_t most_kept = 16;
    if (settled.size() == most_kept) settled.erase(settled.begin());
    settled.push_back(term);
  }
};

}  // namespace shuffleproof::c
