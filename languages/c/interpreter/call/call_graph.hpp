// What a function can reach, and in what order a program can make its calls, as far as the text of the file shows.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <vector>

#include "languages/c/interpreter/run/context.hpp"

namespace shuffleproof::c {

// In ascending order of how sure it is that a function draws.
enum class Drawing : std::uint8_t {
  never,
  unknown_call,  // it calls a function with neither a body nor a model
  device,        // it reads random_device, perhaps only for a seed
  known,
};

struct Reach {
  Drawing drawing = Drawing::never;
  std::vector<Function*> functions;  // the user's, other than itself
  std::vector<ObjectId> globals;     // the user's
  std::array<bool, 2> seeds{};       // by GeneratorKind
  bool sorts_with_qsort = false;
  bool sleeps = false;
  bool calls_unknown = false;  // a function with neither a body nor a model, which may do anything
  bool has_gap = false;        // a statement that was left out
};

// Picks out some calls.
using CallTest = std::function<bool(const Instruction& call, Function* callee)>;

struct CallSite {
  Function* owner = nullptr;
  std::uint32_t index = 0;

  const Instruction* call() const { return &owner->body->instructions[index]; }
};

class CallGraph {
 public:
  explicit CallGraph(Unit& unit) : unit_(unit) {}

  const Reach& reach(Function& function);
  bool reaches(Function& caller, const Function& callee);
  bool is_recursive(Function& function);
  bool is_called_by_program(const Function& function);
  // Whether it may be called in a way that the graph lacks: by code that was left out, by a library that calls back,
  // or in a loop that a handler of exceptions goes round.
  bool may_be_called_unseen(const Function& function);

  // How sure it is that the instruction draws.
  Drawing drawing_of(const Body& body, const Instruction& instruction);

  // The user's calls of the library that seed a generator of this kind, outside what this function reaches.
  std::vector<CallSite> seedings_outside(Function& function, GeneratorKind kind);

  // Whether a run that starts with these functions may make one call of each kind, in this order.
  bool may_call_in_order(const std::vector<Function*>& starts, const std::vector<CallTest>& calls);
  bool may_call_twice(const std::vector<Function*>& starts, const Function& callee);

  // Whether every run of the program makes one of these seedings before it calls the function.
  bool surely_seeds_before(const std::vector<const Instruction*>& seedings, const Function& callee);
  // Whether the function, or one call in it, is reached from a loop, by recursion, or twice in a row. Two calls that
  // each have a condition of their own may exclude each other.
  bool is_plainly_repeated(const Function& owner, const Instruction* site = nullptr);

 private:
  Unit& unit_;
  std::map<ObjectId, Reach> reaches_;
};

CallTest is_call_of(const Function& function);
CallTest is_call_at(const Instruction* site);

// The initialisers of the globals, and then main.
std::vector<Function*> starts_of_program(Program& program);

// Whether the function can come to an instruction that passes the test, without running the one that is avoided.
bool can_reach(const Body& body, std::uint32_t avoided, const std::function<bool(std::uint32_t)>& test);

}  // namespace shuffleproof::c
