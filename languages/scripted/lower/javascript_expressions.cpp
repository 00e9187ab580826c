// JavaScript's expressions, and the patterns that are assigned to.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "languages/scripted/lower/javascript.hpp"

namespace shuffleproof::scripted {

void JavaScript::initialise(const Node& pattern) {
  const bool outer = std::exchange(is_declaring_, true);
  assign(pattern);
  is_declaring_ = outer;
}

Lowering::Target JavaScript::target(const Node& written) {
  const Node& node = bare(written);
  if (node.is("member_expression")) {
    expression(node["object"]);
    return {.form = Target::Form::field, .name = symbol(node["property"].text)};
  }
  if (node.is("subscript_expression")) {
    expression(node["object"]);
    expression(node["index"]);
    return {.form = Target::Form::item};
  }
  if (node.type.find("identifier") == std::string::npos) unmodelled_node(node);
  Variable variable = find(node.text).value_or(Variable{.is_global = true});
  if (variable.is_global && is_strict_ && !is_declaring_) {
    emit_named(Op::fail, fmt::format("ReferenceError: '{}' is not declared", node.text));
  }
  if (variable.is_global) variable = global(node.text);
  variable.is_constant &= !is_declaring_;
  return {.variable = variable};
}

void JavaScript::assign(const Node& node) {
  if (node.is("assignment_pattern") || node.is("object_assignment_pattern")) {
    Label given;
    emit(Op::copy);
    nothing();
    binary("===");
    jump(Op::jump_unless, given);
    emit(Op::pop);
    expression(node["right"]);
    bind(given);
    return assign(node["left"]);
  }
  if (!is_pattern(node)) return Lowering::assign(node);
  if (node.is("array_pattern")) library("_as_array", 1);
  for (const Node& part : node.parts) {
    const auto is_before = [&](const Node& token) { return token.is(",") && token.text.data() < part.text.data(); };
    emit(Op::copy);
    if (node.is("array_pattern")) {
      integer(std::ranges::count_if(node.tokens, is_before));
      part.is("rest_pattern") ? emit_named(Op::invoke, "slice", 1) : emit(Op::get_item);
    } else if (part.is("rest_pattern")) {
      unmodelled_node(part);
    } else {
      key(part.is("pair_pattern") ? part["key"] : part["left"] ? part["left"] : part);
      emit(Op::get_item);
    }
    assign(part.is("rest_pattern") ? part.part(0) : part.is("pair_pattern") ? part["value"] : part);
  }
  emit(Op::pop);
}

void JavaScript::key(const Node& node) {
  if (node.is("computed_property_name")) return expression(node.part(0));
  node.is("string") || node.is("number") ? expression(node) : text(node.text);
}

void JavaScript::chain_link(const Node& node, const Node& inner, Label& ended) {
  is_link(inner) ? chain(inner, ended) : expression(inner);
  if (!node.part_of_type("optional_chain") && !node.has_token("?.")) return;
  Label present;
  emit(Op::copy);
  is_nothing();
  jump(Op::jump_unless, present);
  emit(Op::pop);
  nothing();
  jump(Op::jump, ended);
  bind(present);
}

bool JavaScript::is_link(const Node& node) {
  return node.is("member_expression") || node.is("subscript_expression") || node.is("call_expression");
}

void JavaScript::chain(const Node& node, Label& ended) {
  if (node.is("call_expression")) return call_expression(node, ended);
  chain_link(node, node["object"], ended);
  if (node["index"]) expression(node["index"]);
  place_ = node["index"] ? node["index"].place : node["property"].place;
  node["index"] ? emit(Op::get_item) : emit_named(Op::get_field, node["property"].text);
}

void JavaScript::call_expression(const Node& node, Label& ended) {
  const Node& called = node["function"];
  const Node& arguments = node["arguments"];
  const bool is_member = called.is("member_expression");
  if (!arguments.is("arguments")) return unknown("a tagged template");
  if (is_member && primitive_call(called["object"], called["property"], arguments)) return;
  if (called.text == "require" && arguments.part(0).is("string")) {
    emit_named(Op::import, arguments.part(0).part(0).text);
    text("*");
    library("_import", 2);
  } else if (called["object"].is("super")) {
    base_method();
    call(Op::invoke_on, symbol(called["property"].text), arguments.parts);
  } else if (is_member && !node.has_token("?.")) {
    chain_link(called, called["object"], ended);
    place_ = called["property"].place;
    call(Op::invoke, symbol(called["property"].text), arguments.parts);
  } else if (called.is("subscript_expression") && !node.has_token("?.")) {
    chain_link(called, called["object"], ended);
    emit(Op::copy);
    expression(called["index"]);
    emit(Op::get_item);
    library("_method", 2);
    call(Op::call, names::none, arguments.parts);
  } else {
    chain_link(node, called, ended);
    program_.code.back().is_callee = true;
    if (is_member || called.is("subscript_expression")) unmodelled("calling a method in this way");
    call(Op::call, called.is("identifier") ? symbol(called.text) : names::none, arguments.parts);
  }
}

void JavaScript::unary_expression(const Node& node) {
  const std::string_view sign = node["operator"].text;
  if (sign == "delete") return unmodelled("'delete'");
  if (sign != "typeof" && sign != "void") return unary(sign, node["argument"]);
  expression(node["argument"]);
  library(sign == "typeof" ? "_type_of" : "_ignore", 1);
}

bool JavaScript::lower_expression(const Node& node) {
  if (&bare(node) != &node) {
    expression(bare(node));
  } else if (node.is("identifier") || node.is("shorthand_property_identifier")) {
    const std::optional<Variable> found = find(node.text);
    load(found ? *found : global(node.text));
  } else if (is_link(node)) {
    Label ended;
    chain(node, ended);
    bind(ended);
  } else if (node.is("number")) {
    number(node.text);
  } else if (node.is("string")) {
    string_literal(node.text.substr(1, node.text.size() - 2));
  } else if (node.is("template_string")) {
    text("");
    for (const Node& part : node.parts) {
      part.is("template_substitution") ? expression(part.part(0)) : string_literal(part.text);
      binary("+");
    }
  } else if (node.is("null") || node.is("undefined")) {
    constant({node.is("null") ? Kind::null : Kind::undefined});
  } else if (node.is("this")) {
    load_this();
  } else if (node.is("binary_expression")) {
    infix(node);
  } else if (node.is("unary_expression")) {
    unary_expression(node);
  } else if (node.is("update_expression")) {
    increment(node, node["argument"]);
  } else if (node.is("assignment_expression") && is_pattern(node["left"])) {
    expression(node["right"]);
    emit(Op::copy);
    assign(node["left"]);
  } else if (node.is("assignment_expression")) {
    const Target place = target(node["left"]);
    named_value(node["right"], node["left"]);
    put(place);
  } else if (node.is("augmented_assignment_expression")) {
    compound_assignment(node);
  } else if (node.is("sequence_expression")) {
    for (const Node& part : node.parts) &part == &node.parts.back() ? expression(part) : discard(part);
  } else if (node.is("array") && node.tokens.size() <= node.parts.size() + 2) {
    sequence(node.parts, names::list);
  } else if (node.is("object")) {
    object(node);
  } else if (is_function(node)) {
    function_value(node, "");
  } else if (is_class(node)) {
    class_value(node);
  } else if (node.is("new_expression")) {
    callee(node["constructor"]);
    call(Op::construct, names::none, node["arguments"].parts);
  } else if (node.is("regex") || node.type.starts_with("jsx_")) {
    unknown(node.is("regex") ? "a regular expression" : "JSX");
  } else {
    return false;
  }
  return true;
}

}  // namespace shuffleproof::scripted
