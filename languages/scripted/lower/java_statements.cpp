// Java's statements.
#include "languages/scripted/lower/java.hpp"

namespace shuffleproof::scripted {
namespace {

bool is_closure(const Node& node) { return node.is("lambda_expression") || node.is("class_body"); }

}  // namespace

void Java::initial_value(const Node& value, Declared type) {
  if (!value.is("array_initializer")) return expression(value);
  --type.dimensions;
  for (const Node& item : value.parts) {
    initial_value(item, type);
    emit(Op::convert, type.primitive());
  }
  emit(Op::make_list, value.parts.size(), static_cast<int>(type.primitive()), names::tuple);
}

void Java::declaration(const Node& node) {
  for (const Node& part : node.parts) {
    if (!part.is("variable_declarator")) continue;
    const Declared type = declared(node["type"], part["dimensions"]);
    if (!is_field(node)) declare(part["name"].text, type.primitive()).is_inferred = node["type"].text == "var";
    if (!is_library()) program_.field_types.try_emplace(symbol(part["name"].text), type);
    if (!part["value"]) continue;
    initial_value(part["value"], type);
    assign(part["name"]);
  }
}

void Java::in_block(const Node& node, const Part& inside) {
  const bool has_scope = context().loops > 0 && node.contains(is_closure);
  has_scope ? void(enter_scope()) : begin_block();
  inside();
  has_scope ? leave_scope() : end_block();
}

void Java::for_statement(const Node& node) {
  const auto each_of = [&](std::string_view field) {
    for (const Node& part : node.parts) {
      if (part.field == field) part.is("local_variable_declaration") ? statement(part) : discard(part);
    }
  };
  begin_block();
  each_of("init");
  Loop turns{.body = [&] { statement(node["body"]); }, .step = [&] { each_of("update"); }};
  turns.test = [&] {
    if (!node["condition"]) return;
    expression(node["condition"]);
    jump(Op::jump_unless, turns.done);
  };
  loop(turns);
  end_block();
}

void Java::enhanced_for(const Node& node) {
  expression(node["value"]);
  emit(Op::invoke, 0, 0, program_.method_symbol("iterator"));
  const Variable iterator = keep();
  const auto ask = [&](std::string_view method_name) {
    load(iterator);
    emit(Op::invoke, 0, 0, program_.method_symbol(method_name));
  };
  Loop turns;
  turns.test = [&] {
    // An array is gone through directly.
    Label is_array;
    Label has_item;
    load(iterator);
    primitive("is_cursor", 1);
    jump(Op::jump_if, is_array);
    ask("hasNext");
    jump(Op::jump_unless, turns.done);
    ask("next");
    jump(Op::jump, has_item);
    bind(is_array);
    load(iterator);
    jump(Op::next, turns.done);
    bind(has_item);
  };
  turns.body = [&] {
    in_block(node, [&] {
      declare(node["name"].text, declared(node["type"], node["dimensions"]).primitive()).is_inferred =
          node["type"].text == "var";
      assign(node["name"]);
      statement(node["body"]);
    });
  };
  loop(turns);
}

void Java::switch_block(const Node& node, bool is_expression) {
  const std::vector<Node>& cases = node["body"].parts;
  std::vector<Label> starts(cases.size() + 1);
  Label* otherwise = &starts.back();
  expression(node["condition"]);
  const Variable subject = keep();
  for (std::size_t index = 0; index < cases.size(); ++index) {
    for (const Node& label : cases[index].parts) {
      if (!label.is("switch_label")) continue;
      if (label.has_token("default")) otherwise = &starts[index];
      for (const Node& value : label.parts) {
        load(subject);
        text(value.text);
        expression(value);
        library("_matches", 3);
        jump(Op::jump_if, starts[index]);
      }
    }
  }
  if (is_expression && otherwise == &starts.back()) unmodelled("a switch that has no case for its value");
  jump(Op::jump, *otherwise);
  context().exits.push_back({.on_break = &starts.back(), .level = level()});
  begin_block();
  for (std::size_t index = 0; index < cases.size(); ++index) {
    bind(starts[index]);
    const bool is_rule = cases[index].is("switch_rule");
    for (const Node& part : cases[index].parts) {
      if (part.is("switch_label")) continue;
      if (is_expression && (!is_rule || !part.is("expression_statement"))) unmodelled_node(node);
      is_expression ? expression(part.part(0)) : statement(part);
    }
    if (is_rule) jump(Op::jump, starts.back());
  }
  end_block();
  context().exits.pop_back();
  bind(starts.back());
}

bool Java::lower_statement(const Node& node) {
  if (node.is("expression_statement")) {
    node.part(0).is("switch_expression") ? statement(node.part(0)) : discard(node.part(0));
  } else if (node.is("block")) {
    in_block(node, [&] { statements(node.parts); });
  } else if (node.is("local_variable_declaration") || is_field(node)) {
    declaration(node);
  } else if (node.is("if_statement")) {
    conditional(
        node["condition"], [&] { statement(node["consequence"]); }, [&] { statement(node["alternative"]); });
  } else if (node.is("while_statement") || node.is("do_statement")) {
    while_loop(node);
  } else if (node.is("for_statement")) {
    for_statement(node);
  } else if (node.is("enhanced_for_statement")) {
    enhanced_for(node);
  } else if (node.is("return_statement")) {
    return_statement([&] {
      node.part(0) ? expression(node.part(0)) : nothing();
      if (function().receiver == Receiver::hidden) emit(Op::convert, returns_);
    });
  } else if (node.is("switch_expression")) {
    switch_block(node, false);
  } else if (node.is("try_statement") || node.is("try_with_resources_statement")) {
    begin_block();
    for (const Node& resource : node["resources"].parts) {
      if (!resource["value"]) continue;
      expression(resource["value"]);
      declare(resource["name"].text);
      assign(resource["name"]);
    }
    try_statement(node["body"], static_cast<bool>(node.part_of_type("catch_clause")), {},
                  node.part_of_type("finally_clause").part(0));
    end_block();
  } else if (node.is("synchronized_statement") || node.is("static_initializer")) {
    statement(node.parts.back());
  } else if (node.is("enum_constant")) {
    load_this();
    node["body"] ? unmodelled("a constant with a body") : call(Op::construct, names::none, node["arguments"].parts);
    load_this();
    text(node["name"].text);
    library("_enumerate", 3);
    assign(node["name"]);
  } else if (declares_class(node)) {
    declare(node["name"].text);
    class_value(node, node["body"]);
    assign(node["name"]);
  } else {
    return node.is("assert_statement");  // assertions are off unless the JVM is told otherwise
  }
  return true;
}

}  // namespace shuffleproof::scripted
