// What every call of one function has in common: the way to it, and what the program's text says of its parameters.
#include <algorithm>

#include "languages/c/interpreter/call/missed_seedings.hpp"
#include "languages/c/interpreter/call/setup.hpp"
#include "languages/c/interpreter/ir/declared_bounds.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {

CallBuilder::CallBuilder(Unit& of_unit, CallGraph& of_graph, Function& of_function)
    : unit(of_unit),
      graph(of_graph),
      function(of_function),
      variables(variables_of(unit.program, function, graph.reach(function).globals)) {}

std::shared_ptr<const Way> CallBuilder::way_of_program(const CallRecord& record, std::uint32_t cards) {
  std::map<std::string, std::uint64_t> key;
  Inputs inputs;
  for (const GivenValue& value : record.values) {
    if (!is_input(value.name)) continue;
    const bool is_count = value.role == Role::count;
    key[value.name] = 2 * (value.number + (is_count ? cards : 0)) + is_count;
    inputs[value.name] = {key[value.name] / 2, is_count ? 0 : unit.number_of(value.name), Kind::number};
  }
  std::shared_ptr<const Way>& way = ways_[key];
  if (way) return way;
  way = std::make_shared<const Way>(follow_program(unit, graph, function, inputs));
  if (!way->callers) steps_astray_ += way->steps, unit.steps_astray += way->steps;
  return way;
}

// The functions of one program share a budget, but each has a little of its own.
bool CallBuilder::has_gone_astray() const {
  return unit.steps_astray > limits::c_steps_astray && steps_astray_ > limits::c_quick_search_steps;
}

PreparedCall CallBuilder::prepare(const CallRecord& record, std::uint32_t cards) {
  std::shared_ptr<const Way> way = way_of_program(record.entry == Entry::program ? record : CallRecord{}, cards);
  if (record.entry == Entry::made_up) {
    if (!made_up_)
      made_up_ =
          std::make_shared<const Way>(make_up_call(unit, function, with_missed_seedings(unit, graph, function, *way)));
    way = made_up_;
  } else if (way->fault) {
    throw Faulted{*way->fault};
  } else if (!way->callers) {
    std::rethrow_exception(way->obstacle);
  }
  return until_guesses_hold([&] {
    PreparedCall call{.record = record,
                      .function = &function,
                      .cards = cards,
                      .way = way,
                      .variables = variables,
                      .entry = way->state};
    set_up(*this, call);
    return call;
  });
}

std::uint32_t CallBuilder::declared_capacity(const Sequence& sequence) {
  if (!sequence.path.is_parameter() || sequence.holder != Holder::pointer || sequence.card->size == 0) return 0;
  const Variable& parameter = unit.program.body(function).variables[sequence.path.id];
  // Asking clang is slow. In C++ the name shows whether there is any pointer, and a reference has lost no bound.
  const bool has_only_references =
      function.full_name != function.name && function.full_name.find('*') == std::string::npos;
  if (parameter.type->form != Form::pointer || has_only_references) return 0;
  const auto [known, is_new] = unit.declared_bounds.try_emplace(&parameter);
  const auto has_function = [&](const Translation& each) { return file_named(each.files, function.header) != nullptr; };
  const auto found = std::ranges::find_if(unit.sources, has_function);
  const Translation& source = found == unit.sources.end() ? unit.sources[0] : *found;
  if (is_new) known->second = declared_bound(source, function.name, parameter.name).value_or(0);
  const std::uint64_t cards = std::uint64_t{known->second} * parameter.type->element->size / sequence.card->size;
  return std::min<std::uint64_t>(cards, limits::cards + 1);
}

std::vector<StatedArgument> CallBuilder::stated_arguments(const Scalar& scalar) {
  std::vector<StatedArgument> found;
  const std::uint32_t index = scalar.path.id;
  const bool is_plain = scalar.path.is_parameter() && scalar.type->form != Form::real;
  for (Function* caller : is_plain ? unit.program.users_functions() : std::vector<Function*>{}) {
    if (!graph.reaches(*caller, function)) continue;
    const Body& body = unit.program.body(*caller);
    for (const Instruction& call : body.instructions) {
      if (call.opcode != Opcode::call || unit.program.callee_of(body, call) != &function ||
          index >= call.arguments.size() || call.arguments[index] >= 0)
        continue;
      const std::uint64_t bits = body.constants[~call.arguments[index]].bits;
      const unsigned width = scalar.type->is_unsigned ? 64 : 8 * scalar.type->size;
      found.push_back({caller, call.place.line, sign_extended(bits, width)});
    }
  }
  return found;
}

}  // namespace shuffleproof::c
