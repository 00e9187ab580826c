// What a function can reach, as far as the text of the file shows.
#pragma once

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
  bool sorts_with_qsort = false;
};

// How often one run of the program may call a function.
enum class Calls : std::uint8_t { none, one, many };

class CallGraph {
 public:
  explicit CallGraph(Unit& unit) : unit_(unit) {}

  const Reach& reach(Function& function);
  bool reaches(Function& caller, const Function& callee);

  // Null for a call through a pointer.
  Function* callee_of(const Body& body, const Instruction& call);

  // By instruction of the function: whether it is a call that may draw, or may reach the callee.
  std::vector<bool> drawing_calls(Function& function);
  bool calls_more_than_once(Function& caller, const Function& callee);
  Calls calls_in_a_run(const Function& callee);
  // Whether a function may use a global between any two calls of the callee.
  bool may_use_between_calls(Function& function, ObjectId global, const Function& callee);

 private:
  std::vector<bool> calls_to(const Body& body, const Function& callee);

  Unit& unit_;
  std::map<ObjectId, Reach> reaches_;
};

// By instruction: whether one of the marked instructions can be reached from it, in no steps or more.
std::vector<bool> leading_to(const Body& body, std::vector<bool> marked);

}  // namespace shuffleproof::c
