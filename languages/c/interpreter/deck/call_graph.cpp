#include "languages/c/interpreter/deck/call_graph.hpp"

#include <algorithm>
#include <set>

#include "languages/c/interpreter/library/models.hpp"

namespace shuffleproof::c {
namespace {

Drawing drawing_of(const Function& function, const Model* model) {
  if (model != nullptr && model->draws) {
    return function.name.starts_with("std::random_device") ? Drawing::device : Drawing::known;
  }
  const bool is_librarys = function.name.starts_with("std::") || function.name.starts_with("__") ||
                           function.name.starts_with("llvm.") || function.name == "qsort";
  return model != nullptr || function.has_body || is_librarys ? Drawing::never : Drawing::unknown_call;
}

// Whether one of the later instructions can come after one of the earlier.
bool may_follow(const Body& body, const std::vector<bool>& earlier, const std::vector<bool>& later) {
  const std::vector<bool> leads_on = leading_to(body, later);
  for (std::uint32_t index = 0; index < earlier.size(); ++index) {
    if (earlier[index] &&
        std::ranges::any_of(body.successors(index), [&](std::uint32_t next) { return leads_on[next]; }))
      return true;
  }
  return false;
}

}  // namespace

const Reach& CallGraph::reach(Function& function) {
  const auto [entry, is_new] = reaches_.try_emplace(function.id);
  Reach& found = entry->second;
  if (!is_new) return found;
  std::set<ObjectId> seen{function.id};
  std::vector<Function*> pending{&function};
  const auto add = [&](Function* callee) {
    if (seen.insert(callee->id).second) pending.push_back(callee);
  };
  while (!pending.empty()) {
    Function& current = *pending.back();
    pending.pop_back();
    const Model* model = model_of(unit_, current);
    found.drawing = std::max(found.drawing, drawing_of(current, model));
    found.sorts_with_qsort |= current.name == "qsort" && !current.has_body;
    if (model != nullptr || !current.has_body) continue;
    if (current.is_users && &current != &function) found.functions.push_back(&current);
    const Mentions& mentions = unit_.program.mentions(current);
    std::ranges::for_each(mentions.functions, add);
    for (const ObjectId id : current.is_users ? mentions.globals : std::vector<ObjectId>{}) {
      if (seen.insert(id).second && unit_.program.global(id).variable.type != nullptr) found.globals.push_back(id);
    }
    if (!mentions.calls_through_pointer) continue;
    for (Function* target : unit_.program.pointed_to_functions()) add(target);
  }
  std::ranges::sort(found.globals);
  return found;
}

bool CallGraph::reaches(Function& caller, const Function& callee) {
  return std::ranges::count(reach(caller).functions, &callee) > 0;
}

Function* CallGraph::callee_of(const Body& body, const Instruction& call) {
  if (call.a >= 0 || body.constants[~call.a].kind != Kind::pointer) return nullptr;
  const ObjectId id = body.constants[~call.a].ref;
  return unit_.program.global(id).is_function ? &unit_.program.function(id) : nullptr;
}

std::vector<bool> CallGraph::drawing_calls(Function& function) {
  const Body& body = unit_.program.body(function);
  std::vector<bool> marked;
  for (const Instruction& instruction : body.instructions) {
    Function* callee = instruction.opcode == Opcode::call ? callee_of(body, instruction) : nullptr;
    marked.push_back(
        instruction.opcode == Opcode::call &&
        (callee == nullptr || reach(*callee).drawing >= Drawing::device || reach(*callee).sorts_with_qsort));
  }
  return marked;
}

std::vector<bool> CallGraph::calls_to(const Body& body, const Function& callee) {
  std::vector<bool> calls;
  for (const Instruction& instruction : body.instructions) {
    Function* called = instruction.opcode == Opcode::call ? callee_of(body, instruction) : nullptr;
    calls.push_back(called != nullptr && (called == &callee || reaches(*called, callee)));
  }
  return calls;
}

bool CallGraph::calls_more_than_once(Function& caller, const Function& callee) {
  const Body& body = unit_.program.body(caller);
  const std::vector<bool> calls = calls_to(body, callee);
  return may_follow(body, calls, calls);
}

bool CallGraph::may_use_between_calls(Function& function, ObjectId global, const Function& callee) {
  if (calls_in_a_run(callee) != Calls::many || (function.name != "main" && calls_in_a_run(function) != Calls::one))
    return true;
  const Body& body = unit_.program.body(function);
  const auto is_it = [&](Operand operand) {
    return operand < 0 && body.constants[~operand].kind == Kind::pointer && body.constants[~operand].ref == global;
  };
  std::vector<bool> uses;
  uses.reserve(body.instructions.size());
  for (const Instruction& instruction : body.instructions) {
    // Once its address is stored, it may be used anywhere.
    if (instruction.opcode == Opcode::store && is_it(instruction.b)) return true;
    uses.push_back(is_it(instruction.a) || std::ranges::any_of(instruction.arguments, is_it));
  }
  const std::vector<bool> calls = calls_to(body, callee);
  return may_follow(body, calls, uses) ||
         !std::ranges::equal(calls, uses, [](bool is_call, bool is_use) { return !is_call || !is_use; });
}

Calls CallGraph::calls_in_a_run(const Function& callee) {
  Program& program = unit_.program;
  const auto leads_there = [&](Function* function) { return function == &callee || reaches(*function, callee); };
  Function* main = program.defined_main();
  if (main == nullptr) return Calls::none;
  if (std::ranges::any_of(program.initialisers(), leads_there)) return Calls::many;
  if (!leads_there(main)) return Calls::none;
  // The loops of the library, and calls through a pointer, are not looked into.
  const auto may_repeat = [&](Function* caller) {
    if (caller == &callee || !leads_there(caller)) return false;
    const Mentions& mentions = program.mentions(*caller);
    const auto is_hidden_way = [&](Function* next) { return !next->is_users && leads_there(next); };
    return calls_more_than_once(*caller, callee) || std::ranges::any_of(mentions.functions, is_hidden_way) ||
           (mentions.calls_through_pointer && std::ranges::any_of(program.pointed_to_functions(), leads_there));
  };
  return may_repeat(main) || std::ranges::any_of(reach(*main).functions, may_repeat) ? Calls::many : Calls::one;
}

std::vector<bool> leading_to(const Body& body, std::vector<bool> marked) {
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (auto index = static_cast<std::uint32_t>(marked.size()); index-- > 0;) {
      if (marked[index] ||
          std::ranges::none_of(body.successors(index), [&](std::uint32_t next) { return marked[next]; }))
        continue;
      marked[index] = has_grown = true;
    }
  }
  return marked;
}

}  // namespace shuffleproof::c
