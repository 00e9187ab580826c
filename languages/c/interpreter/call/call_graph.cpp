#include "languages/c/interpreter/call/call_graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "languages/c/interpreter/call/flags.hpp"
#include "languages/c/interpreter/call/region.hpp"
#include "languages/c/interpreter/call/waiting.hpp"
#include "languages/c/interpreter/ir/names.hpp"
#include "languages/c/interpreter/library/models.hpp"

namespace shuffleproof::c {
namespace {

Drawing own_drawing(const Function& function, const Model* model) {
  if (model != nullptr && model->draws) {
    return function.name.starts_with("std::random_device") ? Drawing::device : Drawing::known;
  }
  const bool is_librarys = is_compilers(function.name) || function.name == "qsort";
  return model != nullptr || function.has_body || is_librarys ? Drawing::never : Drawing::unknown_call;
}

// A data-flow analysis. Its fact is how many of the wanted calls some path has made so far, in their order.
class OrderAnalysis {
 public:
  OrderAnalysis(Program& program, CallGraph& graph, const std::vector<CallTest>& calls)
      : program_(program), graph_(graph), calls_(calls) {}

  // Recursion makes a function's summary depend on itself, so this goes on until none changes.
  std::size_t made_by(const std::vector<Function*>& starts) {
    std::size_t made = 0;
    do {
      has_grown_ = false;
      visited_.clear();
      made = 0;
      for (Function* start : starts) made = made_in(*start, made);
    } while (has_grown_ && made < calls_.size());
    return made;
  }

 private:
  struct Visit {
    ObjectId function = 0;
    std::size_t made_before = 0;
    auto operator<=>(const Visit&) const = default;
  };

  // An instruction, as the paths that have made so many of the calls reach it.
  struct Arrival {
    std::uint32_t index = 0;
    std::size_t made = 0;
    auto operator<=>(const Arrival&) const = default;
  };

  std::size_t made_in(Function& function, std::size_t before) {
    if (before == calls_.size()) return before;
    if (!function.has_body || (!function.is_users && graph_.reach(function).functions.empty())) return before;
    std::size_t& most = summaries_[{function.id, before}];
    if (!visited_.insert({function.id, before}).second) return most;
    const Body& body = program_.body(function);
    // An exception may jump past the setting of a flag, and a statement that was left out may have set one.
    const Flags flags = body.catches || graph_.reach(function).has_gap ? Flags{body} : Flags::of(body);
    std::map<Arrival, KnownValues> known_at{{{0, before}, {}}};
    for (std::set<Arrival> pending{{0, before}}; !pending.empty() && most < calls_.size();) {
      const Arrival at = pending.extract(pending.begin()).value();
      const std::size_t after = made_after(body, body.instructions[at.index], at.made);
      if (after > most && (after == calls_.size() || body.instructions[at.index].opcode == Opcode::give_back)) {
        has_grown_ = true;
        most = after;
      }
      KnownValues known = known_at[at];
      for (const std::uint32_t next : flags.step(at.index, known)) {
        const auto [entry, is_new] = known_at.try_emplace({next, after}, known);
        if (is_new || forget_unshared(entry->second, known)) pending.insert({next, after});
      }
    }
    return most;
  }

  std::size_t made_after(const Body& body, const Instruction& instruction, std::size_t before) {
    if (instruction.opcode != Opcode::call || before == calls_.size()) return before;
    Function* named = program_.callee_of(body, instruction);
    std::size_t most = named != nullptr ? 0 : before;
    for (Function* callee : named != nullptr ? std::vector{named} : program_.pointed_to_functions()) {
      // What a wanted call does inside is part of that call.
      const bool is_whole =
          std::ranges::any_of(calls_, [&](const CallTest& test) { return test(instruction, callee); });
      most = std::max(most, is_whole ? before + calls_[before](instruction, callee) : made_in(*callee, before));
    }
    return most;
  }

  Program& program_;
  CallGraph& graph_;
  const std::vector<CallTest>& calls_;
  std::map<Visit, std::size_t> summaries_;
  std::set<Visit> visited_;
  bool has_grown_ = false;
};

// Where a function can get without passing any of some seedings.
class BypassAnalysis {
 public:
  struct Bypass {
    bool reaches_goal = false;
    bool returns = false;
  };

  Program& program;
  CallGraph& graph;
  const std::vector<const Instruction*>& seedings;
  const Function& goal;
  std::map<ObjectId, Bypass> known;

  Bypass of(Function& function) {
    // The worst is assumed of a recursive call.
    const auto [entry, is_new] =
        known.try_emplace(function.id, Bypass{&function == &goal || graph.reaches(function, goal), true});
    if (!is_new || &function == &goal || !function.has_body ||
        std::ranges::count(graph.reach(function).seeds, true) == 0)
      return entry->second;
    const Body& body = program.body(function);
    Bypass found;
    std::set<std::uint32_t> seen{0};
    for (std::vector<std::uint32_t> pending{0}; !pending.empty();) {
      const std::uint32_t index = pending.back();
      pending.pop_back();
      const Bypass step = of(body, body.instructions[index]);
      found.reaches_goal |= step.reaches_goal;
      found.returns |= body.instructions[index].opcode == Opcode::give_back;
      for (const std::uint32_t next : body.successors(index)) {
        if (step.returns && seen.insert(next).second) pending.push_back(next);
      }
    }
    return entry->second = found;
  }

 private:
  Bypass of(const Body& body, const Instruction& instruction) {
    if (instruction.opcode != Opcode::call) return {.returns = true};
    if (std::ranges::count(seedings, &instruction) > 0) return {};
    if (Function* callee = program.callee_of(body, instruction)) return of(*callee);
    return {std::ranges::any_of(program.pointed_to_functions(), [&](Function* each) { return of(*each).reaches_goal; }),
            true};
  }
};

// A call through a pointer may lead anywhere, and so is not followed.
bool leads_by_name(Program& program, Function& start, const Function& goal) {
  std::set<const Function*> seen{&start};
  for (std::vector<Function*> pending{&start}; !pending.empty() && !seen.contains(&goal);) {
    const Body& body = program.body(*pending.back());
    pending.pop_back();
    for (const Instruction& each : body.instructions) {
      Function* callee = each.opcode == Opcode::call ? program.callee_of(body, each) : nullptr;
      if (callee != nullptr && callee->has_body && seen.insert(callee).second) pending.push_back(callee);
    }
  }
  return seen.contains(&goal);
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
    found.drawing = std::max(found.drawing, own_drawing(current, model));
    if (const auto kind = model != nullptr ? seeded_by(*model) : std::nullopt)
      found.seeds[static_cast<std::size_t>(*kind)] = true;
    found.calls_unknown |= own_drawing(current, model) == Drawing::unknown_call && !is_in_library(current.full_name);
    found.sleeps |= is_sleep(current);
    found.has_gap |= current.name == gap_function;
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

bool CallGraph::is_recursive(Function& function) { return may_call_in_order({&function}, {is_call_of(function)}); }

bool CallGraph::is_called_by_program(const Function& function) {
  return std::ranges::any_of(starts_of_program(unit_.program),
                             [&](Function* start) { return start == &function || reaches(*start, function); });
}

bool CallGraph::may_be_called_unseen(const Function& function) {
  Program& program = unit_.program;
  const auto is_lost = [&](const std::string& word) {
    return std::ranges::any_of(unit_.sources, [&](const Translation& each) { return each.lost_words.contains(word); });
  };
  const bool has_gap = std::ranges::any_of(unit_.sources, [](const Translation& each) { return !each.gaps.empty(); });
  const bool calls_unknown =
      std::ranges::any_of(starts_of_program(program), [&](Function* start) { return reach(*start).calls_unknown; });
  const auto is_unseen = [&](Function* caller) {
    if (caller != &function && !reaches(*caller, function)) return false;
    const Body& body = program.body(*caller);
    const auto jumps_back = [&](const Instruction& each) {
      return each.jumps() && each.c <= &each - &body.instructions[0];
    };
    if (body.catches && std::ranges::any_of(body.instructions, jumps_back)) return true;
    if ((has_gap || calls_unknown) && std::ranges::count(program.pointed_to_functions(), caller) > 0) return true;
    // A constructor, a destructor or an operator is called without its name.
    const std::string word = caller->name.substr(caller->name.find_last_of(":~") + 1);
    const bool needs_no_name = caller->name.ends_with(fmt::format("{0}::{0}", word)) ||
                               caller->name.find('~') != std::string::npos ||
                               caller->name.find("operator") != std::string::npos;
    return has_gap && (needs_no_name || is_lost(word) || !is_called_by_program(*caller));
  };
  return is_lost("goto") || is_lost("continue") || std::ranges::any_of(program.users_functions(), is_unseen);
}

Drawing CallGraph::drawing_of(const Body& body, const Instruction& instruction) {
  if (instruction.opcode != Opcode::call) return Drawing::never;
  Function* callee = unit_.program.callee_of(body, instruction);
  return callee == nullptr || reach(*callee).sorts_with_qsort ? Drawing::known : reach(*callee).drawing;
}

std::vector<CallSite> CallGraph::seedings_outside(Function& function, GeneratorKind kind) {
  std::vector<CallSite> found;
  const auto seeds = [&](Function& each) { return reach(each).seeds[static_cast<std::size_t>(kind)]; };
  for (Function* user : unit_.program.users_functions()) {
    if (!seeds(*user) || (function.name != "main" && (user == &function || reaches(function, *user)))) continue;
    const Body& body = unit_.program.body(*user);
    for (const Instruction& call : body.instructions) {
      Function* callee = call.opcode == Opcode::call ? unit_.program.callee_of(body, call) : nullptr;
      if (callee != nullptr && !callee->is_users && seeds(*callee))
        found.push_back({user, static_cast<std::uint32_t>(&call - body.instructions.data())});
    }
  }
  return found;
}

bool CallGraph::may_call_in_order(const std::vector<Function*>& starts, const std::vector<CallTest>& calls) {
  return OrderAnalysis(unit_.program, *this, calls).made_by(starts) == calls.size();
}

bool CallGraph::may_call_twice(const std::vector<Function*>& starts, const Function& callee) {
  return may_call_in_order(starts, {is_call_of(callee), is_call_of(callee)});
}

bool CallGraph::surely_seeds_before(const std::vector<const Instruction*>& seedings, const Function& callee) {
  BypassAnalysis analysis{unit_.program, *this, seedings, callee};
  for (Function* start : starts_of_program(unit_.program)) {
    const BypassAnalysis::Bypass bypass = analysis.of(*start);
    if (bypass.reaches_goal || !bypass.returns) return !bypass.reaches_goal;
  }
  return true;
}

bool CallGraph::is_plainly_repeated(const Function& owner, const Instruction* site) {
  const auto plainly_leads = [&](Function& from, const Function& to) {
    return &from == &to || (from.has_body && reaches(from, to) && leads_by_name(unit_.program, from, to));
  };
  for (Function* caller : unit_.program.users_functions()) {
    if ((caller != &owner && !reaches(*caller, owner)) || !is_called_by_program(*caller)) continue;
    const Body& body = unit_.program.body(*caller);
    const auto returns = [&](std::uint32_t index) { return body.instructions[index].opcode == Opcode::give_back; };
    std::vector<std::uint32_t> ways;
    for (std::uint32_t index = 0; index < body.instructions.size(); ++index) {
      const Instruction& each = body.instructions[index];
      Function* callee = each.opcode == Opcode::call ? unit_.program.callee_of(body, each) : nullptr;
      if (callee == nullptr || (&each != site && !plainly_leads(*callee, owner))) continue;
      const auto always_precedes = [&](std::uint32_t earlier) {
        return !can_reach(body, earlier, [&](std::uint32_t at) { return at == index; });
      };
      const bool is_recursive = plainly_leads(*callee, *caller);
      if (is_recursive || !loops_around(body, {index, index + 1}).empty() ||
          std::ranges::any_of(ways, always_precedes) || (!ways.empty() && !can_reach(body, index, returns)))
        return true;
      ways.push_back(index);
    }
  }
  return false;
}

CallTest is_call_of(const Function& function) {
  return [&function](const Instruction&, const Function* callee) { return callee == &function; };
}

CallTest is_call_at(const Instruction* site) {
  return [site](const Instruction& call, const Function*) { return &call == site; };
}

std::vector<Function*> starts_of_program(Program& program) {
  std::vector<Function*> starts = program.initialisers();
  if (Function* main = program.defined_main()) starts.push_back(main);
  return starts;
}

bool can_reach(const Body& body, std::uint32_t avoided, const std::function<bool(std::uint32_t)>& test) {
  std::vector<bool> is_seen(body.instructions.size());
  for (std::vector<std::uint32_t> pending{0}; !pending.empty();) {
    const std::uint32_t index = pending.back();
    pending.pop_back();
    if (index == avoided || is_seen[index]) continue;
    if (test(index)) return true;
    is_seen[index] = true;
    for (const std::uint32_t next : body.successors(index)) pending.push_back(next);
  }
  return false;
}

}  // namespace shuffleproof::c
