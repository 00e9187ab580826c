#include "enumerate/c/interpreter/deck/call_graph.hpp"

#include <algorithm>
#include <set>

#include "enumerate/c/interpreter/library/models.hpp"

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

bool CallGraph::calls_more_than_once(Function& caller, const Function& callee) {
  const Body& body = unit_.program.body(caller);
  std::vector<bool> calls;
  for (const Instruction& instruction : body.instructions) {
    Function* called = instruction.opcode == Opcode::call ? callee_of(body, instruction) : nullptr;
    calls.push_back(called != nullptr && (called == &callee || reaches(*called, callee)));
  }
  const std::vector<bool> leads_to_call = leading_to(body, calls);
  for (std::size_t index = 0; index + 1 < calls.size(); ++index) {
    if (calls[index] && leads_to_call[index + 1]) return true;
  }
  return false;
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
