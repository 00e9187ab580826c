#include "languages/c/interpreter/call/waiting.hpp"

#include <algorithm>
#include <set>

#include "languages/c/interpreter/call/region.hpp"
#include "support/unicode.hpp"

namespace shuffleproof::c {
namespace {

bool is_clock(const Function& function) {
  static const std::set<std::string_view> names{"time", "clock", "gettimeofday", "clock_gettime"};
  return !function.is_users && (names.contains(function.name) || function.name.ends_with("_clock::now"));
}

// Whether the reading of a clock lies in a loop which calls nothing else that could be its work.
bool is_busy_wait(Program& program, const Body& body, std::uint32_t reading) {
  const std::vector<Region> loops = loops_around(body, {reading, reading + 1});
  const auto is_work = [&](const Instruction& each) {
    if (each.opcode != Opcode::call) return false;
    const Function* callee = program.callee_of(body, each);
    return callee == nullptr || !(is_clock(*callee) || callee->name == "difftime" ||
                                  callee->name.starts_with("std::chrono::") || callee->name.starts_with("llvm."));
  };
  return !loops.empty() && std::none_of(body.instructions.begin() + loops.back().begin,
                                        body.instructions.begin() + loops.back().end, is_work);
}

// Most commands that are given to system() only clear the screen.
bool may_be_slow_command(Program& program, const Body& body, const Instruction& call) {
  const Value command =
      call.arguments.size() == 1 && call.arguments[0] < 0 ? body.constants[~call.arguments[0]] : Value{};
  if (command.kind != Kind::pointer || command.ref < first_global) return true;
  std::string text;
  for (const Cell cell : program.global(command.ref).initial) text += static_cast<char>(cell.byte);
  return std::ranges::any_of(std::array{"sleep", "timeout", "ping"},
                             [&](const char* word) { return in_lower_case(text).find(word) != std::string::npos; });
}

void add_waits(Program& program, CallGraph& graph, Function& function, std::set<const Instruction*>& waits) {
  const Body& body = program.body(function);
  for (std::uint32_t index = 0; index < body.instructions.size(); ++index) {
    const Instruction& call = body.instructions[index];
    Function* callee = call.opcode == Opcode::call ? program.callee_of(body, call) : nullptr;
    if (callee == nullptr || callee->is_users) continue;
    if (graph.reach(*callee).sleeps || (is_clock(*callee) && is_busy_wait(program, body, index)) ||
        (callee->name == "system" && may_be_slow_command(program, body, call)))
      waits.insert(&call);
  }
}

std::set<const Instruction*> waits_under(Program& program, CallGraph& graph, const std::vector<Function*>& starts) {
  std::set<const Instruction*> waits;
  for (Function* start : starts) {
    add_waits(program, graph, *start, waits);
    for (Function* each : graph.reach(*start).functions) add_waits(program, graph, *each, waits);
  }
  return waits;
}

}  // namespace

bool is_sleep(const Function& function) {
  static const std::set<std::string_view> names{"sleep", "Sleep", "usleep", "nanosleep"};
  return !function.has_body && names.contains(function.name);
}

bool may_wait_within(Program& program, CallGraph& graph, Function& function) {
  return !waits_under(program, graph, {&function}).empty();
}

bool may_wait_between(Program& program, CallGraph& graph, Function& function) {
  const std::vector<Function*> starts = starts_of_program(program);
  const std::set<const Instruction*> waits = waits_under(program, graph, starts);
  const CallTest is_wait = [&](const Instruction& call, Function*) { return waits.contains(&call); };
  return graph.may_call_in_order(starts, {is_call_of(function), is_wait, is_call_of(function)});
}

}  // namespace shuffleproof::c
