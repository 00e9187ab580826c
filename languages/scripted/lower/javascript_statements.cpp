// JavaScript's files, blocks and statements.
#include <algorithm>

#include "languages/scripted/lower/javascript.hpp"

namespace shuffleproof::scripted {
namespace {

const Node& declaration_in(const Node& node) { return node["declaration"] ? node["declaration"] : node; }

// Those that `var` declares anywhere in a function.
void add_hoisted_names(const Node& node, std::vector<std::string_view>& names) {
  if (node.is("for_in_statement") && node["kind"].text == "var") add_names(node["left"], names);
  for (const Node& part : node.parts) {
    if (node.is("variable_declaration")) add_names(part["name"], names);
    if (!is_function(part)) add_hoisted_names(part, names);
  }
}

}  // namespace

FunctionId JavaScript::file(const Node& root) {
  is_strict_ = std::ranges::any_of(
      root.parts, [](const Node& node) { return node.is("import_statement") || node.is("export_statement"); });
  is_strict_ |= !is_library() && program_.files[file_].name.ends_with(".mjs");
  begin_function("", root);
  if (!is_library()) {
    library("_module", 0);
    store(global("module"));
    emit_named(Op::get_field, "exports");
    store(global("exports"));
    emit(Op::pop);
  }
  body(root);
  return end_function();
}

void JavaScript::body(const Node& node) {
  const bool was_strict = is_strict_;
  is_strict_ |= node.part(0).part(0).is("string") && node.part(0).part(0).part(0).text == "use strict";
  function().is_strict = is_strict_;
  std::vector<std::string_view> hoisted;
  add_hoisted_names(node, hoisted);
  for (const std::string_view name : hoisted) {
    if (block().variables.contains(name)) continue;
    nothing();
    store(declare(name));
    emit(Op::pop);
  }
  declare_lexical(node.parts);
  statements(node.parts);
  is_strict_ = was_strict;
}

void JavaScript::declare_lexical(std::span<const Node> nodes) {
  for (const Node& each : nodes) {
    const Node& node = declaration_in(each);
    std::vector<std::string_view> declared;
    if (is_function(node) || is_class(node) || node.is("enum_declaration")) declared.push_back(node["name"].text);
    for (const Node& part : node.parts) {
      if (node.is("lexical_declaration")) add_names(part["name"], declared);
    }
    for (const std::string_view name : declared) {
      if (!block().variables.contains(name)) declare(name).is_constant = node["kind"].text == "const";
    }
  }
  for (const Node& each : nodes) {
    const Node& node = declaration_in(each);
    if (!is_function(node)) continue;
    function_value(node, node["name"].text);
    initialise(node["name"]);
  }
}

void JavaScript::in_block(const Node& node, bool is_loop, const Part& inside) {
  const bool has_scope = (is_loop || context().loops > 0) && node.contains(is_function);
  has_scope ? void(enter_scope()) : begin_block();
  inside();
  has_scope ? leave_scope() : end_block();
}

void JavaScript::declaration(const Node& node) {
  for (const Node& part : node.parts) {
    if (!part["value"] && node.is("variable_declaration")) continue;
    part["value"] ? named_value(part["value"], part["name"]) : nothing();
    initialise(part["name"]);
  }
}

void JavaScript::import(const Node& node) {
  const auto bind_name = [&](const Node& name, std::string_view member) {
    emit_named(Op::import, node["source"].part(0).text);
    text(member);
    library("_import", 2);
    store(global(name.text));
    emit(Op::pop);
  };
  for (const Node& part : node.part_of_type("import_clause").parts) {
    if (part.is("identifier")) bind_name(part, "default");
    if (part.is("namespace_import")) bind_name(part.part(0), "*");
    for (const Node& each : part.parts) {
      if (each.is("import_specifier")) bind_name(each["alias"] ? each["alias"] : each["name"], each["name"].text);
    }
  }
}

void JavaScript::export_statement(const Node& node) {
  const Node& declared = node["declaration"];
  const auto offer = [&](std::string_view name, const Part& value) {
    load(global("exports"));
    value();
    emit_named(Op::set_field, node.has_token("default") ? "default" : name);
    emit(Op::pop);
  };
  statement(declared);
  std::vector<std::string_view> offered;
  if (is_function(declared) || is_class(declared)) offered.push_back(declared["name"].text);
  for (const Node& part : declared.parts) {
    if (part.is("variable_declarator")) add_names(part["name"], offered);
  }
  for (const std::string_view name : offered) offer(name, [&] { load(global(name)); });
  if (const Node& value = node["value"]) {
    offer("", [&] { is_function(value) ? function_value(value, value["name"] ? "" : "default") : expression(value); });
  }
  for (const Node& each : node.part_of_type("export_clause").parts) {
    offer(each.parts.back().text, [&] { node["source"] ? unknown(each.text) : expression(each["name"]); });
  }
}

void JavaScript::for_statement(const Node& node) {
  const int outer_level = level();
  in_block(node, true, [&] {
    const Node& first = node["initializer"];
    declare_lexical(std::span(&first, 1));
    first.type.ends_with("declaration") || first.text == ";" ? statement(first) : discard(first);
    Loop turns{.body = [&] { statement(node["body"]); }};
    turns.test = [&] {
      if (node["condition"].text == ";") return;
      expression(node["condition"]);
      jump(Op::jump_unless, turns.done);
    };
    turns.step = [&] {
      if (level() > outer_level) emit(Op::renew_scope);
      if (node["increment"]) discard(node["increment"]);
    };
    loop(turns);
  });
}

void JavaScript::for_in_statement(const Node& node) {
  expression(node["right"]);
  if (node["operator"].text == "in") library("_keys", 1);
  if (node.has_token("await")) unmodelled("'await'");
  for_each([&] {
    in_block(node, true, [&] {
      std::vector<std::string_view> declared;
      if (node["kind"] && node["kind"].text != "var") add_names(node["left"], declared);
      for (const std::string_view name : declared) declare(name).is_constant = node["kind"].text == "const";
      node["kind"] ? initialise(node["left"]) : assign(node["left"]);
      statement(node["body"]);
    });
  });
}

void JavaScript::switch_statement(const Node& node) {
  const std::vector<Node>& cases = node["body"].parts;
  std::vector<Label> starts(cases.size() + 1);
  Label* otherwise = &starts.back();
  expression(node["value"]);
  const Variable subject = keep();
  begin_block();
  for (std::size_t index = 0; index < cases.size(); ++index) {
    declare_lexical(cases[index].parts);
    if (cases[index].is("switch_default")) otherwise = &starts[index];
    if (cases[index].is("switch_default")) continue;
    load(subject);
    expression(cases[index]["value"]);
    binary("===");
    jump(Op::jump_if, starts[index]);
  }
  jump(Op::jump, *otherwise);
  context().exits.push_back({.on_break = &starts.back(), .level = level()});
  for (std::size_t index = 0; index < cases.size(); ++index) {
    bind(starts[index]);
    for (const Node& part : cases[index].parts) {
      if (part.field == "body") statement(part);
    }
  }
  context().exits.pop_back();
  bind(starts.back());
  end_block();
}

void JavaScript::expression_statement(const Node& node) {
  if (node["function"].is("super")) {
    base_method();
    call(Op::invoke_on, names::constructor, node["arguments"].parts);
    emit(Op::pop);
    return initialise_fields();
  }
  if (node.is("yield_expression") && node.has_token("*")) {
    expression(node.part(0));
    return for_each([&] { yield([] {}); });
  }
  if (node.is("yield_expression")) return yield([&] { node.part(0) ? expression(node.part(0)) : nothing(); });
  const bool has_lists =
      node.is("assignment_expression") && node["left"].is("array_pattern") && node["right"].is("array");
  if (!has_lists || !parallel_assignment(node["left"], node["right"])) discard(node);
}

bool JavaScript::lower_statement(const Node& node) {
  if (node.is("expression_statement")) {
    expression_statement(node.part(0));
  } else if (node.is("statement_block")) {
    in_block(node, false, [&] {
      declare_lexical(node.parts);
      statements(node.parts);
    });
  } else if (node.is("lexical_declaration") || node.is("variable_declaration")) {
    declaration(node);
  } else if (node.is("if_statement")) {
    conditional(
        node["condition"], [&] { statement(node["consequence"]); }, [&] { statement(node["alternative"].part(0)); });
  } else if (node.is("while_statement") || node.is("do_statement")) {
    while_loop(node);
  } else if (node.is("for_statement")) {
    for_statement(node);
  } else if (node.is("for_in_statement")) {
    for_in_statement(node);
  } else if (node.is("return_statement")) {
    return_statement([&] { node.part(0) ? expression(node.part(0)) : nothing(); });
  } else if (node.is("switch_statement")) {
    switch_statement(node);
  } else if (node.is("try_statement")) {
    try_statement(node["body"], static_cast<bool>(node["handler"]), {}, node["finalizer"]["body"]);
  } else if (is_class(node)) {
    class_value(node);
    initialise(node["name"]);
  } else if (node.is("enum_declaration")) {
    enumeration(node);
  } else if (node.is("import_statement")) {
    import(node);
  } else if (node.is("export_statement")) {
    export_statement(node);
  } else {
    return is_function(node) || node.is("interface_declaration") || node.is("type_alias_declaration") ||
           node.is("ambient_declaration") || node.is("function_signature") || node.is("hash_bang_line");
  }
  return true;
}

FunctionId lower_javascript(Program& program, const Node& root, int file) {
  return JavaScript(program, Dialect::javascript, file).file(root);
}

}  // namespace shuffleproof::scripted
