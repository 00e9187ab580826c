#include "languages/scripted/lower/lowering.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <utility>

#include "languages/scripted/run/primitives.hpp"
#include "support/unicode.hpp"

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
  } else if (!lower_expression(node)) {
    unmodelled_node(node);
  }
  place_ = outer;
}

void Lowering::statement(const Node& node) {
  if (!node || node.text == ";") return;
  place_ = node.place;
  if (node.is("break_statement") || node.is("continue_statement")) {
    leave(node.part(0).text, node.is("continue_statement"));
  } else if (node.is("throw_statement") || node.is("raise_statement")) {
    throw_statement(node.part(0));
  } else if (node.is("labeled_statement")) {
    labelled(node.part(0), node.part(1));
  } else if (!lower_statement(node)) {
    unmodelled_node(node);
  }
}

void Lowering::statements(std::span<const Node> nodes) {
  const std::uint32_t block = ++blocks_seen_;
  for (const Node& node : nodes) {
    const bool is_marked = !is_library() && context().loops == 0;
    const Address begin = here();
    place_ = node.place;
    if (is_marked) emit(Op::mark);
    statement(node);
    if (!is_marked) continue;
    function().statements.push_back({begin, here(), block, node.last, layout()});
    place_ = node.place;
    emit(Op::mark);
  }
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

void Lowering::loop(Loop& loop) {
  Label top;
  Label again;
  Label broken;
  context().exits.push_back({std::exchange(label_, {}), &broken, &again, true, level()});
  ++context().loops;
  bind(top);
  if (!loop.tests_last) loop.test();
  loop.body();
  bind(again);
  if (loop.step) loop.step();
  if (loop.tests_last) loop.test();
  jump(Op::jump, top);
  context().exits.pop_back();
  bind(loop.done);
  if (loop.otherwise) loop.otherwise();
  --context().loops;
  bind(broken);
}

void Lowering::while_loop(const Node& node, const Part& otherwise) {
  Loop turns{.body = [&] { statement(node["body"]); }, .otherwise = otherwise, .tests_last = node.is("do_statement")};
  turns.test = [&] {
    expression(node["condition"]);
    jump(Op::jump_unless, turns.done);
  };
  loop(turns);
}

void Lowering::for_each(const Part& turn, const Part& otherwise) {
  emit(Op::iterate);
  const Variable iterator = keep();
  Loop turns{.body = turn, .otherwise = otherwise};
  turns.test = [&] {
    load(iterator);
    jump(Op::next, turns.done);
  };
  loop(turns);
}

void Lowering::labelled(const Node& label, const Node& body) {
  Label done;
  context().exits.push_back({label.text, &done, nullptr, false, level()});
  if (body.type.find("for_") != std::string::npos || body.is("while_statement") || body.is("do_statement")) {
    label_ = label.text;
  }
  statement(body);
  context().exits.pop_back();
  bind(done);
}

// An exception ends the path, so a handler is never entered: it only makes that path undecided, and not faulty.
void Lowering::try_statement(const Node& body, bool catches, const Node& otherwise, const Node& finally) {
  if (finally) context().exits.emplace_back();
  context().tries += catches || finally;
  statement(body);
  context().tries -= catches || finally;
  statement(otherwise);
  if (finally) context().exits.pop_back();
  statement(finally);
}

void Lowering::return_statement(const Part& value) {
  value();
  const Instruction& last = program_.code[here() - 1 - (program_.code.back().op == Op::convert)];
  const bool has_value = last.op != Op::constant || !program_.constants[last.a].is_nothing();
  if (std::ranges::count(context().exits, nullptr, &Exit::on_break) > 0) {
    unmodelled("leaving a 'try' that has a 'finally'");
  }
  emit(Op::return_value, has_value, static_cast<int>(context().function));
}

void Lowering::throw_statement(const Node& thrown) {
  std::string_view name = thrown.text.substr(0, std::min<std::size_t>(thrown.text.find_first_of("(\n"), 60));
  if (name.starts_with("new ")) name.remove_prefix(4);
  emit_named(Op::fail, fmt::format("this throws {}", name.empty() ? "an exception" : printable(name)), true);
}

void Lowering::yield(const Part& value) {
  function().is_generator = true;
  value();
  emit(Op::yield);
}

void Lowering::default_value(const Variable& parameter, const Part& value) {
  Label given;
  integer(parameter.slot);
  primitive("is_left_out", 1);
  jump(Op::jump_unless, given);
  value();
  store(parameter);
  emit(Op::pop);
  bind(given);
}

void Lowering::number(std::string_view written) {
  std::string text = in_lower_case(written);
  std::erase(text, '_');
  const bool is_long = text.ends_with('l');
  if (is_long) text.pop_back();
  int base = text.starts_with("0x") ? 16 : text.starts_with("0b") ? 2 : text.starts_with("0o") ? 8 : 10;
  if (base == 10 && text.find_first_of(".efd") != std::string::npos && !text.ends_with('j')) {
    if (text.ends_with('f')) return constant(Value::real(std::strtof(text.c_str(), nullptr), Type::float32));
    constant(Value::real(std::strtod(text.c_str(), nullptr)));
    if (dialect_ == Dialect::javascript) emit(Op::unary, Unary::plus);
    return;
  }
  if (base != 10) text.erase(0, 2);
  if (base == 10 && text.size() > 1 && text[0] == '0') base = 8;
  std::uint64_t bits = 0;
  const auto read = std::from_chars(text.data(), text.data() + text.size(), bits, base);
  const bool fits = read.ec == std::errc() && read.ptr == text.data() + text.size();
  const auto whole = static_cast<std::int64_t>(bits);
  if (!fits || (whole < 0 && dialect_ == Dialect::python)) return unknown(written);
  if (dialect_ == Dialect::java) {
    return constant(is_long ? Value::integer(whole, Type::int64)
                            : Value::integer(static_cast<std::int32_t>(bits), Type::int32));
  }
  const bool is_rounded = dialect_ == Dialect::javascript && bits > std::uint64_t{1} << 53;
  constant(is_rounded ? Value::real(static_cast<double>(bits)) : Value::integer(whole));
}

std::optional<std::string> Lowering::unescaped(std::string_view text) {
  constexpr std::string_view escapes = "ntr\\'\"`";
  constexpr std::string_view meanings = "\n\t\r\\'\"`";
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_escape = text[at] == '\\';
    const std::size_t known = is_escape && ++at < text.size() ? escapes.find(text[at]) : std::string::npos;
    if (is_escape && known == std::string::npos) return std::nullopt;
    plain += is_escape ? meanings[known] : text[at];
  }
  return plain;
}

void Lowering::string_literal(std::string_view written) {
  const std::optional<std::string> plain = unescaped(written);
  plain ? text(*plain) : unknown("a string with an unusual escape", Origin::text);
}

}  // namespace shuffleproof::scripted
