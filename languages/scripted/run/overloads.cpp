// Chooses among Java's methods of one name.
#include <fmt/core.h>

#include <algorithm>

#include "languages/scripted/run/interpreter.hpp"

namespace shuffleproof::scripted {
namespace {

// In the order of Type.
constexpr std::string_view box_names[] = {"",        "Boolean", "Byte",  "Short", "Character",
                                          "Integer", "Long",    "Float", "Double"};

}  // namespace

// None if the argument does not fit. As in Java, widening is preferred to boxing, and a nearer class to a further.
std::optional<int> Interpreter::cost_of_passing(Value argument, const Declared& type) {
  constexpr int unrelated = 9;
  constexpr int boxing = 20;
  argument = current(argument);
  if (argument.is(Origin::counter)) need(argument);
  if (argument.is(Kind::card) && argument.type == Type::any) argument = cards.values[0];
  if (argument.is(Origin::card) && !values_of(argument).empty()) argument = values_of(argument)[0];
  if (argument.is(Kind::unknown)) return argument.is(Origin::seed) || type.primitive() == Type::any ? 0 : unrelated;
  const Type own = argument.is(Kind::boolean) ? Type::boolean : argument.type;
  const std::string& name = program.text_of(type.name);
  if (own != Type::any) {
    const Type wanted = type.primitive();
    if (wanted == Type::any) {
      const bool is_other_box = std::ranges::count(box_names, name) > 0 && name != box_names[static_cast<int>(own)];
      const bool fits = type.dimensions == 0 && !is_other_box &&
                        (type.name == names::none || !program.classes.contains(type.name) ||
                         name == box_names[static_cast<int>(own)] || name == "Object" || name == "Number");
      return fits ? std::optional((argument.is_boxed ? 0 : boxing) + (name == box_names[static_cast<int>(own)] ? 0 : 1))
                  : std::nullopt;
    }
    if (own != wanted && (own == Type::boolean || wanted < own || wanted == Type::char16)) return std::nullopt;
    return static_cast<int>(wanted) - static_cast<int>(own) + (argument.is_boxed ? boxing : 0);
  }
  if (type.primitive() != Type::any) return std::nullopt;
  if (argument.is(Kind::null)) return 0;
  const bool is_array = has_shape(argument, Shape::list) && at(argument).parent.matches(from_library(names::tuple));
  if (type.dimensions > 0) {
    const Type element = type.dimensions == 1 ? type.type : Type::any;
    if (!is_array || at(argument).element != element) return std::nullopt;
    std::vector<Value>& items = at(argument).items;
    return element == Type::any && !items.empty() && has_shape(read(items[0]), Shape::list) != (type.dimensions > 1);
  }
  int distance = 0;
  Value klass = class_of(argument);
  for (; klass.is(Kind::object); klass = at(klass).parent, ++distance) {
    if (at(klass).field(names::class_name)->value.ref == type.name) return distance;
  }
  if (name == "Object") return unrelated + 1;
  const bool may_fit = !program.classes.contains(type.name) || klass.is(Kind::unknown);
  return may_fit ? std::optional(unrelated) : std::nullopt;
}

bool Interpreter::invoke_overload(Value receiver, Value start, Symbol name, std::span<const Value> arguments) {
  std::vector<const Field*> candidates;
  bool is_declared = false;
  for (Value klass = start; klass.is(Kind::object); klass = at(klass).parent) {
    prepare(klass);
    for (const Field& field : at(klass).fields) {
      if (field.name != name) continue;
      is_declared = true;
      const Function& function = program.functions[field.value.bits];
      const std::size_t count = function.parameters.size();
      if (function.rest ? arguments.size() + 1 >= count : arguments.size() == count) candidates.push_back(&field);
    }
    if (is_declared && (name == names::java_constructor || program.text_of(name)[0] == '<')) break;
  }
  if (!is_declared) return false;
  // As in Card::compareTo, where the first argument is the receiver.
  const bool is_unbound = has_shape(receiver, Shape::klass) && !arguments.empty() &&
                          std::ranges::none_of(candidates, [&](const Field* each) {
                            return program.functions[each->value.bits].is_static;
                          });
  if (is_unbound) {
    invoke(arguments[0], {}, name, arguments.subspan(1), 0);
    return true;
  }

  constexpr int variable_arity = 100;
  const Field* best = nullptr;
  int least = 0;
  bool is_tied = false;
  for (const Field* candidate : candidates) {
    const Function& function = program.functions[candidate->value.bits];
    int total = function.rest ? variable_arity : 0;
    const bool is_only = candidates.size() == 1 && !function.is_library();
    for (std::size_t index = 0; !is_only && total >= 0 && index < arguments.size() && index != function.rest; ++index) {
      const std::optional<int> cost = cost_of_passing(arguments[index], function.parameters[index].declared);
      total = cost ? total + *cost : -1;
    }
    if (total < 0 || (best != nullptr && total > least)) continue;
    if (best == nullptr || total < least) {
      best = candidate;
      least = total;
      is_tied = false;
    } else {
      // A method of a base class has been overridden.
      is_tied |= function.owner == program.functions[best->value.bits].owner;
    }
  }
  const auto unknown = std::ranges::find(arguments, Kind::unknown, &Value::kind);
  if (is_tied && unknown != arguments.end()) need(*unknown);
  // The type of what has been computed from a card shows once the cards are looked at.
  const auto has_lost_type = [&](Value each) { return each.is(Origin::card) && each.bits == 0 && !cards.are_seen; };
  if (candidates.size() > 1 && !program.functions[candidates[0]->value.bits].is_library() &&
      std::ranges::any_of(arguments, has_lost_type))
    throw Misguess(Misguess::About::card_values);
  if (best == nullptr || is_tied) unmodelled(fmt::format("{}() with these arguments", program.bare_name(name)));
  enter(best->value, receiver, arguments);
  return true;
}

}  // namespace shuffleproof::scripted
