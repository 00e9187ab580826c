// Which functions may draw, and what they may call. It only guides the search for the shuffle.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "languages/scripted/run/interpreter.hpp"

namespace shuffleproof::scripted {

inline bool names_something(const Instruction& instruction) {
  const Op op = instruction.op;
  return instruction.name != names::none &&
         ((op >= Op::load && op <= Op::set_field) || op == Op::invoke || op == Op::invoke_on);
}

inline Symbol called_as(const Function& function) { return function.is_constructor ? function.owner : function.name; }

// Who may call whom, going by names alone.
class CallGraph {
 public:
  explicit CallGraph(Unit& unit) : program_(unit.program), owner_(program_.code.size()) {
    const Program& program = program_;
    for (const auto& declared : unit.fair_draws) drawing_.insert(declared.first);
    for (FunctionId id = 0; id < program.functions.size(); ++id) {
      const Function& function = program.functions[id];
      // A function without a name is part of the one around it.
      const FunctionId owner = function.name == names::none && function.parent ? owner_[function.begin] : id;
      std::fill(owner_.begin() + function.begin, owner_.begin() + function.end, owner);
      if (!function.is_library() && owner == id) by_name_.emplace(called_as(function), id);
    }
    constexpr int longest_chain = 12;
    std::size_t known = SIZE_MAX;
    for (int round = 0; round < longest_chain && std::exchange(known, drawing_.size()) != drawing_.size(); ++round) {
      for (Address at = 0; at < program.code.size(); ++at) {
        if (!draws_at(at)) continue;
        const Function& function = program.functions[owner_[at]];
        drawing_.insert(called_as(function));
        // As in `from random import randint as pick`.
        const Instruction& next = program.code[at + 1];
        if (!program.code[at].is_callee && next.op == Op::store && !function.is_library()) drawing_.insert(next.name);
      }
    }
  }

  bool draws_at(Address at) const {
    const Instruction& instruction = program_.code[at];
    if (instruction.op == Op::primitive)
      return program_.text_of(instruction.name).starts_with("draw") || program_.text_of(instruction.name) == "real";
    return (instruction.is_callee || instruction.op == Op::get_field) && names_something(instruction) &&
           drawing_.contains(instruction.name);
  }

  // The instructions of a function, or of some statements in it.
  std::vector<Address> code_of(FunctionId id, Address begin, Address end) const {
    std::vector<Address> code;
    for (Address at = begin; at < end; ++at) {
      if (owner_[at] == id) code.push_back(at);
    }
    return code;
  }
  std::vector<Address> code_of(FunctionId id) const {
    return code_of(id, program_.functions[id].begin, program_.functions[id].end);
  }

  struct Reach {
    std::set<Symbol> names;
    std::set<FunctionId> callees;
  };

  Reach reach_of(std::vector<Address> code) const {
    Reach reach;
    for (std::size_t next = 0; next < code.size(); ++next) {
      const Instruction& instruction = program_.code[code[next]];
      if (!names_something(instruction)) continue;
      reach.names.insert(instruction.name);
      if (instruction.op == Op::store || instruction.op == Op::set_field ||
          (instruction.op == Op::load_member && !instruction.is_callee))
        continue;
      for (auto [each, end] = by_name_.equal_range(instruction.name); each != end; ++each) {
        if (!reach.callees.insert(each->second).second) continue;
        const std::vector<Address> more = code_of(each->second);
        code.insert(code.end(), more.begin(), more.end());
      }
    }
    return reach;
  }

 private:
  Program& program_;
  std::vector<FunctionId> owner_;  // of each instruction
  std::multimap<Symbol, FunctionId> by_name_;
  std::set<Symbol> drawing_;
};

}  // namespace shuffleproof::scripted
