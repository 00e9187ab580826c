// Python's expressions.
#include <algorithm>
#include <utility>

#include "languages/scripted/lower/python.hpp"

namespace shuffleproof::scripted {
namespace {

bool is_comprehension(const Node& node) {
  return node.type.ends_with("_comprehension") || node.is("generator_expression");
}

}  // namespace

void Python::clauses(std::span<const Node> rest, const Part& turn, const std::optional<Variable>& first_sequence) {
  if (rest.empty()) return turn();
  const Part inner = [&] { clauses(rest.subspan(1), turn, std::nullopt); };
  if (rest[0].is("if_clause")) return conditional(rest[0].part(0), inner, [] {});
  if (rest[0].parts.size() != 2) unmodelled_node(rest[0]);
  first_sequence ? load(*first_sequence) : expression(rest[0]["right"]);
  Bindings bindings;
  bindings.add_target(rest[0]["left"]);
  for (const std::string_view name : bindings.bound) {
    if (!leaks_variables_) declare(name);
  }
  for_each([&] {
    assign(rest[0]["left"]);
    inner();
  });
}

void Python::comprehension(const Node& node) {
  const std::span<const Node> rest = std::span(node.parts).subspan(1);
  if (rest.size() > 20) return unmodelled_node(node);
  const bool outer = std::exchange(leaks_variables_, program_.is_python_2 && node.is("list_comprehension"));
  if (node.is("generator_expression")) {
    begin_function("", node).parameters.emplace_back();
    clauses(
        rest, [&] { yield([&] { expression(node["body"]); }); }, temporary());
    end_function();
    expression(rest[0]["right"]);
    emit(Op::iterate);
    emit(Op::call, 1);
  } else {
    emit(Op::make_list, 0, 0, names::list);
    begin_block();
    clauses(
        rest,
        [&] {
          expression(node["body"]);
          emit(Op::append);
        },
        std::nullopt);
    end_block();
    if (!node.is("list_comprehension")) library(node.is("set_comprehension") ? "set" : "dict", 1);
  }
  leaks_variables_ = outer;
}

void Python::comparison(const Node& node) {
  Label failed;
  Label done;
  expression(node.part(0));
  for (std::size_t index = 1; index < node.parts.size() && index <= node.tokens.size(); ++index) {
    const bool is_last = index + 1 == node.parts.size();
    expression(node.parts[index]);
    if (!is_last) {
      emit(Op::lift, 1);
      emit(Op::copy, 1);
    }
    binary(node.tokens[index - 1].type);
    if (node.parts.size() == 2) return;
    is_last ? jump(Op::jump, done) : jump(Op::jump_unless, failed);
  }
  bind(failed);
  emit(Op::pop);
  constant(Value::boolean(false));
  bind(done);
}

void Python::call_expression(const Node& node) {
  const Node& called = node["function"];
  const Node& list = node["arguments"];
  const std::span<const Node> arguments = list.is("argument_list") ? std::span(list.parts) : std::span(&list, 1);
  if (!called.is("attribute")) {
    callee(called);
    return call(Op::call, called.is("identifier") ? symbol(called.text) : names::none, arguments);
  }
  const Node& receiver = called["object"];
  if (primitive_call(receiver, called["attribute"], list)) return;
  const bool is_super = receiver.is("call") && receiver["function"].text == "super" && find("__class__") &&
                        !function().parameters.empty();
  if (is_super) {
    load(variable(program_.text_of(function().parameters[0].name)));
    load(variable("__class__"));
    primitive("base", 1);
  } else {
    expression(receiver);
  }
  call(is_super ? Op::invoke_on : Op::invoke, symbol(called["attribute"].text), arguments);
}

void Python::slice(const Node& node) {
  for (std::size_t bound = 0; bound < 3; ++bound) {
    const auto is_here = [&](const Node& part) {
      const auto is_before = [&](const Node& colon) { return colon.text.data() < part.text.data(); };
      return static_cast<std::size_t>(std::ranges::count_if(node.tokens, is_before)) == bound;
    };
    const auto found = std::ranges::find_if(node.parts, is_here);
    found == node.parts.end() ? nothing() : expression(*found);
  }
  library("slice", 3);
}

void Python::string(const Node& node) {
  const bool has_values = static_cast<bool>(node.part_of_type("interpolation"));
  for (const Node& part : node.parts) {
    if (!part.is("interpolation")) continue;
    expression(part["expression"]);
    if (!part["type_conversion"]) library("_show", 1);
    emit(Op::pop);
  }
  const bool is_plain = node.part(0).text.find_first_of("rRbBfF") == std::string::npos;
  is_plain && !has_values ? string_literal(node.part_of_type("string_content").text)
                          : unknown("a formatted string", Origin::text);
}

bool Python::lower_expression(const Node& node) {
  if (node.is("identifier")) {
    load(variable(node.text));
  } else if (node.is("attribute") || node.is("subscript")) {
    const Target place = target(node);
    emit(place.form == Target::Form::item ? Op::get_item : Op::get_field, 0, 0, place.name);
  } else if (node.is("call")) {
    call_expression(node);
  } else if (node.is("integer") || node.is("float")) {
    number(node.text);
  } else if (node.is("none") || node.is("ellipsis")) {
    nothing();
  } else if (node.is("string")) {
    string(node);
  } else if (node.is("concatenated_string")) {
    for (const Node& part : node.parts) discard(part);
    unknown("a string in several parts", Origin::text);
  } else if (node.is("binary_operator") && node["operator"].text == "/" && !has_true_division_) {
    expression(node["left"]);
    expression(node["right"]);
    library("_divide", 2);
  } else if (node.is("binary_operator") || node.is("boolean_operator")) {
    infix(node);
  } else if (node.is("comparison_operator")) {
    comparison(node);
  } else if (node.is("not_operator") || node.is("unary_operator")) {
    unary(node["operator"].text, node["argument"]);
  } else if (node.is("conditional_expression")) {
    conditional(
        node.part(1), [&] { expression(node.part(0)); }, [&] { expression(node.part(2)); });
  } else if (node.is("list") || node.is("set") || node.is("dictionary")) {
    sequence(node.parts, names::list);
    if (!node.is("list")) library(node.is("set") ? "set" : "dict", 1);
  } else if (node.is("tuple") || node.is("expression_list") || node.is("pair")) {
    sequence(node.parts, names::tuple);
  } else if (node.is("slice")) {
    slice(node);
  } else if (is_comprehension(node)) {
    comprehension(node);
  } else if (node.is("lambda")) {
    function_value(node, "");
  } else if (node.is("named_expression")) {
    assignment(node["name"], node["value"]);
  } else {
    return false;
  }
  return true;
}

}  // namespace shuffleproof::scripted
