// The part of CallSetup that follows a path, such as "this.cards", to its value.
#include <algorithm>
#include <utility>

#include "languages/scripted/call/call_setup.hpp"

namespace shuffleproof::scripted {

std::vector<std::string_view> steps_of(std::string_view path) {
  std::vector<std::string_view> steps;
  for (std::size_t start = 0; start <= path.size();) {
    const std::size_t end = std::min(path.find('.', start), path.size());
    steps.push_back(path.substr(start, end - start));
    start = end + 1;
  }
  return steps;
}

std::string name_of_self(const Program& program, const Function& function) {
  if (function.dialect != Dialect::python) return "this";
  const bool has_self =
      function.owner != names::none && function.receiver != Receiver::none && !function.parameters.empty();
  return has_self ? program.text_of(function.parameters[0].name) : "";
}

CallSetup::Location CallSetup::variable(Interpreter& interpreter, Symbol name) const {
  for (Value scope = Value::object(scope_); scope.is(Kind::object) && name != names::none;
       scope = interpreter.at(scope).parent) {
    Object& object = interpreter.at(scope);
    const std::vector<Symbol>& names = interpreter.program.layouts[object.site].names;
    // Of several variables of one name, in different blocks, the one that has a value is meant.
    std::optional<std::uint32_t> found;
    for (std::uint32_t slot = 0; slot < names.size(); ++slot) {
      if (names[slot] == name && (!found || interpreter.read(object.items[*found]).is(Kind::unset))) found = slot;
    }
    if (found) return {&object.items[*found], {scope.ref, Cell::Part::variable, *found}};
  }
  return {};
}

CallSetup::Location CallSetup::locate(Interpreter& interpreter, std::string_view path, bool makes_it) const {
  const std::vector<std::string_view> steps = steps_of(path);
  Location found = variable(interpreter, interpreter.program.symbol(steps[0]));
  for (std::size_t step = 1; step < steps.size() && found.value != nullptr; ++step) {
    if (makes_it && found.value->is(Kind::unknown)) {
      const Value unknown =
          std::exchange(*found.value, interpreter.allocate(Shape::instance, interpreter.from_library(names::object)));
      interpreter.at(*found.value).missing = unknown;
    }
    Value object = *found.value;
    if (!object.is(Kind::object) || interpreter.has_shape(object, Shape::scope)) return {};
    const Symbol name = interpreter.program.symbol(steps[step]);
    const Interpreter::Member member = interpreter.find_member(object, name);
    // A field of Java's has its first value in the class.
    const bool is_default =
        member.field != nullptr && interpreter.program.dialect == Dialect::java && !member.field->is_static;
    if (member.field != nullptr && !(is_default && makes_it)) object = member.holder;
    if (makes_it && interpreter.at(object).field(name) == nullptr) {
      interpreter.at(object).fields.push_back(member.field != nullptr ? *member.field : Field{name});
    }
    Field* field = interpreter.at(object).field(name);
    found = {field != nullptr ? &field->value : nullptr, {object.ref, Cell::Part::field, name}};
  }
  return found;
}

Value CallSetup::value_at(Interpreter& interpreter, std::string_view path) const {
  const std::vector<std::string_view> steps = steps_of(path);
  Value value = interpreter.world.result;
  if (steps[0] != returned) {
    const Location root = variable(interpreter, interpreter.program.symbol(steps[0]));
    if (root.value == nullptr) return {};
    // The caller sees what it has passed, whatever the parameter holds by now.
    const bool is_passed = root.cell.object == older_objects_ && root.cell.key < arguments_.size();
    value = is_passed ? arguments_[root.cell.key] : interpreter.read(*root.value);
  }
  for (std::size_t step = 1; step < steps.size(); ++step) {
    Field* field = value.is(Kind::object)
                       ? interpreter.find_member(value, interpreter.program.symbol(steps[step])).field
                       : nullptr;
    if (field == nullptr) return {};
    value = interpreter.read(field->value);
  }
  return interpreter.behind_views(value);
}

std::string CallSetup::path_of(Interpreter& interpreter, const std::string& name) const {
  if (variable(interpreter, interpreter.program.symbol(name)).value != nullptr) return name;
  const std::string path = name_of_self(interpreter.program, function()) + "." + name;
  return locate(interpreter, path, false).value != nullptr ? path : "";
}

}  // namespace shuffleproof::scripted
