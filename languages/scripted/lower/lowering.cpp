#include "languages/scripted/lower/lowering.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "languages/scripted/run/primitives.hpp"

namespace shuffleproof::scripted {
namespace {

bool is_spread(const Node& node) { return node.is("list_splat") || node.is("spread_element"); }

// In the order of Binary.
constexpr std::string_view binary_signs[] = {"+", "-", "*", "/", "//", "%", "**", "<<", ">>", ">>>",
                                             "&", "|", "^", "<", "<=", ">", ">=", "==", "==="};

}  // namespace

void Lowering::expression(const Node& node) {
  const Place outer = std::exchange(place_, node ? node.place : place_);
  if (node.is("parenthesized_expression")) {
    expression(node.part(0));
  } else if (node.is("true") || node.is("false")) {
    constant(Value::boolean(node.is("true")));
  } else if (node.is("ternary_expression")) {
    conditional(
        node["condition"], [&] { expression(node["consequence"]); }, [&] { expression(node["alternative"]); });
    // Java widens the branch that is taken to the type of the other.
    if (const Type type = evident_type(node); type > Type::int32) emit(Op::convert, type);
  } else if (!lower_expression(node)) {
    unmodelled_node(node);
  }
  place_ = outer;
}

void Lowering::discard(const Node& node) {
  expression(node);
  emit(Op::pop);
}

void Lowering::unmodelled_node(const Node& node) {
  std::string what(node.type);
  std::ranges::replace(what, '_', ' ');
  unmodelled("this " + what);
}

void Lowering::fetch(const Target& target) {
  for (int operand = 0; operand < target.operands(); ++operand) emit(Op::copy, target.operands() - 1);
  if (target.form == Target::Form::variable) return load(target.variable);
  const bool is_item = target.form == Target::Form::item;
  emit(is_item                              ? Op::get_item
       : target.form == Target::Form::field ? Op::get_field
                                            : Op::load_member,
       0, 0, target.name);
}

void Lowering::put(const Target& target) {
  if (target.variable.is_constant) {
    emit_named(Op::fail, fmt::format("TypeError: '{}' is a constant", program_.text_of(target.variable.name)));
  }
  if (target.form == Target::Form::variable) return store(target.variable);
  const bool is_item = target.form == Target::Form::item;
  emit(is_item                              ? Op::set_item
       : target.form == Target::Form::field ? Op::set_field
                                            : Op::store_member,
       0, 0, target.name);
}

void Lowering::assign(const Node& node) {
  const Target place = target(node);
  if (place.operands() > 0) emit(Op::lift, place.operands());
  put(place);
  emit(Op::pop);
}

void Lowering::assignment(const Node& left, const Node& right) {
  const Target place = target(left);
  expression(right);
  put(place);
}

void Lowering::compound_assignment(const Node& node) {
  const std::string_view written = node["operator"].text;
  const std::string_view sign = written.substr(0, written.size() - 1);
  const Target place = target(node["left"]);
  fetch(place);
  expression(node["right"]);
  binary(sign);
  if (program_.code.back().op == Op::binary) program_.code.back().name = symbol(written);
  put(place);
}

void Lowering::increment(const Node& node, const Node& operand) {
  const bool is_postfix = node.text.data() == operand.text.data();
  const Target place = target(operand);
  fetch(place);
  if (dialect_ == Dialect::javascript) emit(Op::unary, Unary::plus);
  if (is_postfix) {
    // The old value goes below the operands.
    emit(Op::copy);
    for (int moved = 0; moved < place.operands(); ++moved) emit(Op::lift, place.operands() + 1);
    if (place.operands() > 0) emit(Op::lift, place.operands());
  }
  integer(1);
  binary(node.has_token("++") ? "+" : "-");
  put(place);
  if (is_postfix) emit(Op::pop);
}

bool Lowering::parallel_assignment(const Node& left, const Node& right) {
  const auto is_plain = [](const Node& list) {
    return list.tokens.size() <= list.parts.size() + 1 && std::ranges::none_of(list.parts, [](const Node& part) {
             return is_spread(part) || part.is("list_splat_pattern") || part.is("rest_pattern");
           });
  };
  if (left.parts.size() != right.parts.size() || !is_plain(left) || !is_plain(right)) return false;
  for (const Node& part : right.parts) expression(part);
  for (std::size_t done = 0; done < left.parts.size(); ++done) {
    emit(Op::lift, left.parts.size() - 1 - done);
    assign(left.parts[done]);
  }
  return true;
}

void Lowering::unary(std::string_view sign, const Node& operand) {
  expression(operand);
  emit(Op::unary, sign == "-"   ? Unary::negate
                  : sign == "+" ? Unary::plus
                  : sign == "~" ? Unary::invert
                                : Unary::logical_not);
}

void Lowering::binary(std::string_view sign) {
  if (sign == "!=" || sign == "<>" || sign == "!==" || sign == "is not" || sign == "not in") {
    binary(sign == "not in" ? "in" : sign == "!=" || sign == "<>" ? "==" : "===");
    emit(Op::unary, Unary::logical_not);
    return;
  }
  if (sign == "in") return library("_contains", 2);
  if (sign == "instanceof") return library("_is_instance", 2);
  if (sign == "is" || (sign == "==" && dialect_ == Dialect::java)) sign = "===";
  const auto* found = std::ranges::find(binary_signs, sign);
  if (found == std::end(binary_signs)) return unmodelled(fmt::format("the operator {}", sign));
  emit_named(Op::binary, sign, static_cast<int>(found - binary_signs));
}

void Lowering::infix(const Node& node) {
  const std::string_view sign = node["operator"].text;
  const bool is_and = sign == "&&" || sign == "and";
  expression(node["left"]);
  if (!is_and && sign != "||" && sign != "or" && sign != "??") {
    expression(node["right"]);
    return binary(sign);
  }
  Label done;
  emit(Op::copy);
  if (sign == "??") is_nothing();
  jump(is_and || sign == "??" ? Op::jump_unless : Op::jump_if, done);
  emit(Op::pop);
  expression(node["right"]);
  bind(done);
}

void Lowering::conditional(const Node& test, const Part& if_true, const Part& if_false) {
  Label otherwise;
  Label done;
  expression(test);
  jump(Op::jump_unless, otherwise);
  if_true();
  jump(Op::jump, done);
  bind(otherwise);
  if_false();
  bind(done);
}

void Lowering::is_nothing() {
  constant({Kind::null});
  binary("==");
}

void Lowering::primitive(std::string_view name, int arguments) {
  emit_named(Op::primitive, name, arguments, primitive_number(name, arguments));
}

void Lowering::sequence(std::span<const Node> items, Symbol list_class) {
  const bool has_spread = std::ranges::any_of(items, is_spread);
  if (has_spread) emit(Op::make_list, 0, 0, list_class);
  for (const Node& item : items) {
    expression(is_spread(item) ? item.part(0) : item);
    if (is_spread(item)) library("_extend", 2);
    if (has_spread && !is_spread(item)) emit(Op::append);
  }
  if (!has_spread) emit(Op::make_list, items.size(), 0, list_class);
}

void Lowering::call(Op op, Symbol name, std::span<const Node> arguments) {
  const auto is_keyword = [](const Node& node) { return node.is("keyword_argument"); };
  if (std::ranges::any_of(arguments, is_spread)) {
    sequence(arguments, names::list);
    emit(op, spread_arguments, 0, name).is_callee = true;
    return;
  }
  std::vector<Symbol> keywords;
  for (const Node& argument : arguments) {
    if (is_keyword(argument)) keywords.push_back(symbol(argument["name"].text));
    if (!is_keyword(argument) && !keywords.empty()) unmodelled("an argument after a keyword");
    expression(is_keyword(argument) ? argument["value"] : argument);
  }
  emit(op, arguments.size(), keywords.empty() ? 0 : static_cast<int>(program_.keywords.size()), name).is_callee = true;
  if (!keywords.empty()) program_.keywords.push_back(std::move(keywords));
}

bool Lowering::primitive_call(const Node& receiver, const Node& name, const Node& arguments) {
  if (!is_library() || receiver.text != "primitive") return false;
  for (const Node& argument : arguments.parts) expression(argument);
  primitive(name.text, static_cast<int>(arguments.parts.size()));
  return true;
}

void Lowering::callee(const Node& node) {
  expression(node);
  program_.code.back().is_callee = true;
}

}  // namespace shuffleproof::scripted
