// Python's files, assignments and other statements.
#include <algorithm>

#include "languages/scripted/lower/python.hpp"

namespace shuffleproof::scripted {
namespace {

bool is_list_pattern(const Node& node) {
  return node.is("pattern_list") || node.is("list_pattern") || node.is("expression_list") ||
         (node.is("tuple_pattern") && (node.parts.size() != 1 || node.has_token(",")));
}

bool shows_python_2(const Node& node) {
  return node.is("print_statement") ||
         (node.is("call") && (node["function"].text == "xrange" || node["function"].text == "raw_input"));
}

}  // namespace

FunctionId Python::file(const Node& root) {
  if (file_ == 0) program_.is_python_2 = root.contains(shows_python_2);
  has_true_division_ = !program_.is_python_2 || root.contains([](const Node& node) {
    return node.is("future_import_statement") && node.text.find("division") != std::string::npos;
  });
  begin_function("", root);
  file_ == 0 ? primitive("module_name", 0) : text("module");
  store(global("__name__"));
  emit(Op::pop);
  statements(root.parts);
  return end_function();
}

Lowering::Target Python::target(const Node& node) {
  if (node.is("identifier")) return {.variable = variable(node.text)};
  if (node.is("attribute")) {
    expression(node["object"]);
    return {.form = Target::Form::field, .name = symbol(node["attribute"].text)};
  }
  if (!node.is("subscript") || node.parts.size() != 2) unmodelled_node(node);
  if (node.is("subscript")) {
    expression(node["value"]);
    expression(node["subscript"]);
  }
  return {.form = Target::Form::item};
}

void Python::assign(const Node& node) {
  if (!is_list_pattern(node)) {
    const bool is_wrapped = node.is("tuple_pattern") || node.is("list_splat_pattern") || node.is("as_pattern_target");
    return is_wrapped ? assign(node.part(0)) : Lowering::assign(node);
  }
  const Node& star = node.part_of_type("list_splat_pattern");
  integer(std::ssize(node.parts));
  integer(star ? &star - node.parts.data() : -1);
  library("_unpack", 3);
  for (std::size_t index = 0; index < node.parts.size(); ++index) {
    emit(Op::copy);
    integer(static_cast<std::int64_t>(index));
    emit(Op::get_item);
    assign(node.parts[index]);
  }
  emit(Op::pop);
}

void Python::assignment_statement(const Node& node) {
  std::vector<const Node*> targets;
  const Node* value = &node;
  for (; value->is("assignment"); value = &(*value)["right"]) targets.push_back(&(*value)["left"]);
  if (!*value) return;  // an annotation alone
  const bool has_lists = targets.size() == 1 && is_list_pattern(*targets[0]) && value->is("expression_list");
  if (has_lists && parallel_assignment(*targets[0], *value)) return;
  value->is("lambda") && targets[0]->is("identifier") ? void(function_value(*value, targets[0]->text))
                                                      : expression(*value);
  for (const Node* each : targets) {
    if (each != targets.back()) emit(Op::copy);
    assign(*each);
  }
}

void Python::branches(const Node& clause, std::span<const Node> others) {
  if (clause.is("else_clause")) return statement(clause["body"]);
  conditional(
      clause["condition"], [&] { statement(clause["consequence"]); },
      [&] { others.empty() ? void() : branches(others[0], others.subspan(1)); });
}

void Python::remove(const Node& node) {
  if (node.is("expression_list")) {
    for (const Node& part : node.parts) remove(part);
    return;
  }
  if (node.is("identifier")) {
    constant({});
    return assign(node);
  }
  if (target(node).form != Target::Form::item) unmodelled("deleting an attribute");
  library("_delete_item", 2);
  emit(Op::pop);
}

void Python::expression_statement(const Node& node) {
  if (node.is("assignment")) return assignment_statement(node);
  if (node.is("yield") && node.has_token("from")) {
    expression(node.part(0));
    return for_each([&] { yield([] {}); });
  }
  if (node.is("yield")) return yield([&] { value_or_none(node.part(0)); });
  node.is("augmented_assignment") ? compound_assignment(node) : expression(node);
  if (node["operator"].text == "/=" && !has_true_division_) unmodelled("Python 2's /=");
  emit(Op::pop);
}

void Python::value_or_none(const Node& node) { node ? expression(node) : nothing(); }

bool Python::lower_statement(const Node& node) {
  const Part otherwise = [&] { statement(node["alternative"]["body"]); };
  if (node.is("block")) {
    statements(node.parts);
  } else if (node.is("expression_statement") || node.is("print_statement")) {
    for (const Node& part : node.parts) expression_statement(part.is("chevron") ? part.part(0) : part);
  } else if (node.is("if_statement")) {
    branches(node, std::span(node.parts).subspan(std::min<std::size_t>(2, node.parts.size())));
  } else if (node.is("while_statement")) {
    while_loop(node, otherwise);
  } else if (node.is("for_statement")) {
    expression(node["right"]);
    for_each(
        [&] {
          assign(node["left"]);
          statement(node["body"]);
        },
        otherwise);
  } else if (node.is("return_statement")) {
    return_statement([&] { value_or_none(node.part(0)); });
  } else if (node.is("function_definition") || node.is("class_definition")) {
    definition(node, {});
  } else if (node.is("decorated_definition")) {
    definition(node["definition"], std::span(node.parts).first(node.parts.size() - 1));
  } else if (node.is("import_statement") || node.is("import_from_statement")) {
    import(node);
  } else if (node.is("assert_statement")) {
    conditional(
        node.part(0), [] {}, [&] { emit_named(Op::fail, "AssertionError: this assertion fails", true); });
  } else if (node.is("try_statement")) {
    try_statement(node["body"], static_cast<bool>(node.part_of_type("except_clause")),
                  node.part_of_type("else_clause")["body"], node.part_of_type("finally_clause").part(0));
  } else if (node.is("with_statement")) {
    for (const Node& item : node.part(0).parts) {
      const Node& value = item["value"];
      expression(value.is("as_pattern") ? value.part(0) : value);
      library("_enter", 1);
      value.is("as_pattern") ? assign(value["alias"]) : void(emit(Op::pop));
    }
    try_statement(node["body"], true, {}, {});
  } else if (node.is("delete_statement")) {
    remove(node.part(0));
  } else {
    return node.is("pass_statement") || node.is("global_statement") || node.is("nonlocal_statement") ||
           node.is("future_import_statement");
  }
  return true;
}

FunctionId lower_python(Program& program, const Node& root, int file) {
  return Python(program, Dialect::python, file).file(root);
}

}  // namespace shuffleproof::scripted
