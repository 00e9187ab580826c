// Java's names and expressions.
#include <algorithm>

#include "languages/scripted/lower/java.hpp"

namespace shuffleproof::scripted {
namespace {

bool is_package(const Node& node) {
  return node.text == "java.util" || node.text == "java.lang" || node.text == "java.security" ||
         node.text == "java.util.concurrent";
}

}  // namespace

Type Java::evident_type(const Node& node) {
  if (node.is("identifier")) return find(node.text).value_or(Variable{}).type;
  if (node.is("cast_expression")) return declared(node["type"]).primitive();
  if (node.is("parenthesized_expression") || node.is("unary_expression")) return evident_type(node.part(0));
  const char suffix = node.text.empty() ? ' ' : static_cast<char>(node.text.back() | ' ');
  if (node.is("decimal_floating_point_literal")) return suffix == 'f' ? Type::float32 : Type::float64;
  if (node.type.ends_with("integer_literal")) return suffix == 'l' ? Type::int64 : Type::int32;
  const std::string_view sign = node["operator"].text;
  const bool is_arithmetic = node.is("binary_expression") && sign.size() == 1 && sign.find_first_of("+-*/%") == 0;
  if (!is_arithmetic && !node.is("ternary_expression")) return Type::any;
  // Both sides must be seen to be numbers, as either may be a string.
  const Type one = evident_type(node.part(node.parts.size() - 2));
  const Type other = evident_type(node.parts.back());
  return std::min(one, other) > Type::boolean ? std::max(one, other) : Type::any;
}

void Java::name(std::string_view text) {
  // The classes of the file are sought last, as a field may hide one.
  const std::optional<Variable> local = find(text);
  local && local->level > 0 ? load(*local) : void(emit_named(Op::load_member, text));
}

void Java::type_value(const Node& type) {
  if (type.is("generic_type")) return type_value(type.part(0));
  if (!type.is("scoped_type_identifier")) return name(type.text);
  if (is_package(type.part(0))) return name(type.parts.back().text);
  type_value(type.part(0));
  emit_named(Op::get_field, type.parts.back().text);
}

void Java::load_this() {
  const std::optional<Variable> self = find("this");
  self ? load(*self) : unknown("this");
}

void Java::base_class() {
  const std::optional<Variable> own = find("<class>");
  own ? load(*own) : unknown("super");
  primitive("base", 1);
}

Lowering::Target Java::target(const Node& node) {
  if (node.is("parenthesized_expression")) return target(node.part(0));
  if (node.is("array_access")) {
    expression(node["array"]);
    expression(node["index"]);
    return {.form = Target::Form::item};
  }
  if (node.is("field_access")) {
    node["object"].is("super") ? load_this() : expression(node["object"]);
    return {.form = Target::Form::field, .name = symbol(node["field"].text)};
  }
  if (!node.is("identifier")) unmodelled_node(node);
  const std::optional<Variable> local = find(node.text);
  if (local && local->level > 0) return {.variable = *local};
  return {.form = Target::Form::member, .name = symbol(node.text)};
}

void Java::invocation(const Node& node) {
  const Node& receiver = node["object"];
  if (primitive_call(receiver, node["name"], node["arguments"])) return;
  const Symbol method_name = program_.method_symbol(node["name"].text);
  if (receiver.is("super")) {
    load_this();
    base_class();
  } else if (receiver) {
    expression(receiver);
  } else {
    // The classes whose static members are imported come last in the search for the receiver.
    int imported = 0;
    for (const Node* import : static_imports_) {
      const Node& path = import->part(0);
      const bool takes_all = static_cast<bool>(import->part_of_type("asterisk"));
      if (takes_all || path["name"].text == node["name"].text) {
        name(takes_all ? path["name"].text : path["scope"]["name"].text);
        ++imported;
      }
    }
    emit(Op::find_receiver, imported, 0, method_name);
  }
  place_ = node["name"].place;
  call(receiver.is("super") ? Op::invoke_on : Op::invoke, method_name, node["arguments"].parts);
}

void Java::new_array(const Node& node) {
  Declared type = declared(node["type"]);
  int sizes = 0;
  for (const Node& part : node.parts) {
    if (part.is("dimensions")) type.dimensions += declared({}, part).dimensions;
    if (part.is("dimensions_expr")) expression(part.parts.back());
    sizes += part.is("dimensions_expr");
  }
  if (node["value"]) return initial_value(node["value"], type);
  emit(Op::make_list, sizes, 0, names::tuple);
  zero_of(type.primitive());
  primitive("new_array", 2);
}

void Java::character(std::string_view written) {
  const std::optional<std::string> plain = unescaped(written.substr(1, written.size() - 2));
  if (!plain || plain->size() != 1) return unknown(written, Origin::text);
  constant(Value::integer(static_cast<unsigned char>(plain->front()), Type::char16));
}

bool Java::lower_expression(const Node& node) {
  if (node.is("identifier") || node.is("type_identifier")) {
    name(node.text);
  } else if (node.is("field_access") && is_package(node["object"])) {
    name(node["field"].text);
  } else if (node.is("field_access") && node["field"].is("this")) {
    load_this();
    expression(node["object"]);
    primitive("enclosing", 2);
  } else if (node.is("field_access") || node.is("array_access")) {
    const Target place = target(node);
    emit(place.form == Target::Form::item ? Op::get_item : Op::get_field, 0, 0, place.name);
  } else if (node.is("method_invocation")) {
    invocation(node);
  } else if (node.type.ends_with("integer_literal") || node.is("decimal_floating_point_literal")) {
    number(node.text);
  } else if (node.is("string_literal")) {
    node.text.starts_with(R"(""")") ? unknown("a text block", Origin::text)
                                    : string_literal(node.text.substr(1, node.text.size() - 2));
  } else if (node.is("character_literal")) {
    character(node.text);
  } else if (node.is("null_literal")) {
    nothing();
  } else if (node.is("this")) {
    load_this();
  } else if (node.is("binary_expression")) {
    infix(node);
  } else if (node.is("unary_expression")) {
    unary(node["operator"].text, node["operand"]);
  } else if (node.is("update_expression")) {
    increment(node, node.part(0));
  } else if (node.is("assignment_expression")) {
    node["operator"].text == "=" ? assignment(node["left"], node["right"]) : compound_assignment(node);
  } else if (node.is("cast_expression")) {
    expression(node["value"]);
    emit(Op::convert, declared(node["type"]).primitive());
  } else if (node.is("object_creation_expression")) {
    const Node& body = node.part_of_type("class_body");
    // A box is its value.
    if (node["type"].text == "Integer" && node["arguments"].parts.size() == 1) {
      expression(node["arguments"].part(0));
      emit(Op::convert, Type::int32);
      emit(Op::convert, Type::any);
      return true;
    }
    body ? class_value(node, body) : type_value(node["type"]);
    program_.code.back().is_callee = true;
    call(Op::construct, names::none, node["arguments"].parts);
  } else if (node.is("array_creation_expression")) {
    new_array(node);
  } else if (node.is("lambda_expression")) {
    begin_method("", node, node["parameters"]);
    node["body"].is("block") ? statement(node["body"]) : return_statement([&] { expression(node["body"]); });
    end_function();
  } else if (node.is("method_reference")) {
    node.part(0).is("array_type") ? unknown(node.text) : expression(node.part(0));
    constant(
        Value::text(node.has_token("new") ? names::java_constructor : program_.method_symbol(node.parts.back().text)));
    primitive("bind", 2);
  } else if (node.is("instanceof_expression") && node["right"]) {
    expression(node["left"]);
    if (node["name"]) store(declare(node["name"].text));
    type_value(node["right"]);
    binary("instanceof");
  } else if (node.is("switch_expression")) {
    switch_block(node, true);
  } else if (node.is("class_literal")) {
    unknown(node.text);
  } else {
    return false;
  }
  return true;
}

}  // namespace shuffleproof::scripted
