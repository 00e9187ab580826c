#include "languages/scripted/lower/builder.hpp"

#include <fmt/core.h>

#include "languages/scripted/code/limits.hpp"

namespace shuffleproof::scripted {

Instruction& Builder::add(Instruction instruction) {
  instruction.place = place_;
  instruction.is_in_loop = context().loops > 0;
  instruction.is_in_try = context().tries > 0;
  return program_.code.emplace_back(instruction);
}

void Builder::constant(Value value) {
  emit(Op::constant, program_.constants.size());
  program_.constants.push_back(value);
}

void Builder::integer(std::int64_t number) {
  constant(Value::integer(number, dialect_ == Dialect::java ? Type::int32 : Type::any));
}

void Builder::nothing() { constant({dialect_ == Dialect::javascript ? Kind::undefined : Kind::null}); }

void Builder::unknown(std::string_view name, Origin origin) { constant(Value::unknown(origin, symbol(name))); }

void Builder::jump(Op op, Label& label) {
  if (!label.address) label.jumps.push_back(here());
  emit(op, label.address.value_or(0));
}

void Builder::bind(Label& label) {
  label.address = here();
  for (const Address jump : label.jumps) program_.code[jump].a = static_cast<std::int32_t>(here());
}

LayoutId Builder::add_layout() {
  program_.layouts.push_back({.outer = layouts_.empty() ? std::nullopt : std::optional(layouts_.back())});
  return layouts_.emplace_back(program_.layouts.size() - 1);
}

Function& Builder::begin_function(std::string_view name, const Node& node) {
  Function made{.name = symbol(name), .dialect = dialect_, .file = file_, .place = node.place};
  if (!contexts_.empty()) {
    made.parent = context().function;
    jump(Op::jump, context().after);
  }
  made.begin = here();
  made.layout = add_layout();
  contexts_.push_back({static_cast<FunctionId>(program_.functions.size())});
  begin_block();
  place_ = node.place;
  emit(Op::mark);
  return program_.functions.emplace_back(std::move(made));
}

void Builder::end_parameters() {
  if (function().receiver == Receiver::hidden) {
    const int slot = declare("this").slot;
    program_.layouts[function().layout].self = slot;
  }
}

FunctionId Builder::end_function() {
  nothing();
  emit(Op::return_value);
  function().end = here();
  place_ = function().place;
  const FunctionId id = context().function;
  contexts_.pop_back();
  layouts_.pop_back();
  end_block();
  if (contexts_.empty()) return id;
  bind(context().after);
  context().after = {};
  emit(Op::make_function, id);
  return id;
}

Layout& Builder::enter_scope() {
  emit(Op::enter_scope, add_layout());
  begin_block();
  return program_.layouts.back();
}

void Builder::leave_scope() {
  emit(Op::leave_scope);
  layouts_.pop_back();
  end_block();
}

Variable Builder::new_slot(Symbol name, int level) {
  std::vector<Symbol>& names = program_.layouts[layouts_[level]].names;
  if (names.size() >= limits::script_variables) {
    throw Undecided(Problem{program_.files.at(file_).name, place_,
                            fmt::format("this needs more than {} variables", limits::script_variables),
                            "move the shuffle to a file of its own"});
  }
  names.push_back(name);
  return {name, level, static_cast<int>(names.size()) - 1};
}

Variable& Builder::declare(std::string_view name, Type type) {
  Variable& variable = block().variables[name] = new_slot(symbol(name), level());
  variable.type = type;
  return variable;
}

Variable Builder::temporary() { return new_slot(names::none, level()); }

std::optional<Variable> Builder::find(std::string_view name) const {
  for (auto each = blocks_.rbegin(); each != blocks_.rend(); ++each) {
    if (each->is_class_body && each->function_depth != std::ssize(contexts_)) continue;
    if (const auto found = each->variables.find(name); found != each->variables.end()) return found->second;
  }
  return std::nullopt;
}

Variable Builder::global(std::string_view name) {
  const auto [entry, is_new] = blocks_.front().variables.try_emplace(name);
  if (is_new) {
    entry->second = new_slot(symbol(name), 0);
    entry->second.is_global = true;
  }
  return entry->second;
}

void Builder::load(const Variable& variable) {
  emit(variable.is_global ? Op::load_global : Op::load, variable.slot, level() - variable.level, variable.name);
}

void Builder::store(const Variable& variable) {
  if (dialect_ == Dialect::java && variable.name != names::none && !variable.is_inferred)
    emit(Op::convert, variable.type);
  emit(Op::store, variable.slot, level() - variable.level, variable.name);
}

Variable Builder::keep() {
  const Variable variable = temporary();
  store(variable);
  emit(Op::pop);
  return variable;
}

void Builder::leave(std::string_view name, bool is_continue) {
  for (auto exit = context().exits.rbegin(); exit != context().exits.rend(); ++exit) {
    if (exit->on_break == nullptr) return unmodelled("leaving a 'try' that has a 'finally'");
    Label* target = is_continue ? exit->on_continue : exit->on_break;
    if (target == nullptr || (name.empty() ? !exit->takes_plain_break : exit->name != name)) continue;
    for (int inner = level(); inner > exit->level; --inner) emit(Op::leave_scope);
    return jump(Op::jump, *target);
  }
  unmodelled("a 'break' or 'continue' outside its loop");
}

}  // namespace shuffleproof::scripted
