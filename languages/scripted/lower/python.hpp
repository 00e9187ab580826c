// Lowers Python 3, and Python 2 where the file shows that it is that.
#pragma once

#include <set>

#include "languages/scripted/lower/lowering.hpp"

namespace shuffleproof::scripted {

// The names that a body binds, and so has as its own.
struct Bindings {
  std::vector<std::string_view> bound;
  std::set<std::string_view> globals;
  std::set<std::string_view> outer;

  void add_target(const Node& node) {
    if (node.is("identifier")) bound.push_back(node.text);
    if (node.is("attribute") || node.is("subscript")) return;
    for (const Node& part : node.parts) add_target(part);
  }

  void add(const Node& node, bool is_python_2) {
    if (node.is("function_definition") || node.is("class_definition")) return add_target(node["name"]);
    if (node.is("lambda")) return;
    if (node.type.ends_with("assignment") || node.is("for_statement")) add_target(node["left"]);
    if (node.is("named_expression")) add_target(node["name"]);
    if (node.is("as_pattern")) add_target(node["alias"]);
    for (const Node& part : node.parts) {
      if (node.is("global_statement")) globals.insert(part.text);
      if (node.is("nonlocal_statement")) outer.insert(part.text);
      if (node.type.starts_with("import_") && part.field == "name")
        add_target(part["alias"] ? part["alias"] : part.part(0));
      if (is_python_2 && node.is("list_comprehension")) add_target(part["left"]);
      add(part, is_python_2);
    }
  }
};

class Python final : public Lowering {
 public:
  using Lowering::Lowering;
  FunctionId file(const Node& root);

 private:
  Variable variable(std::string_view name);
  void bind_names(const Node& body);
  Target target(const Node& node) override;
  void assign(const Node& node) override;
  void assignment_statement(const Node& node);
  // Default values are computed once, where the function is defined.
  Function& function_value(const Node& node, std::string_view name);
  void class_value(const Node& node);
  void definition(const Node& node, std::span<const Node> decorators);
  void import(const Node& node);
  // The clauses of an `if`, from its own on.
  void branches(const Node& clause, std::span<const Node> others);
  void remove(const Node& node);
  void expression_statement(const Node& node);
  void value_or_none(const Node& node);
  bool lower_statement(const Node& node) override;
  // Runs `turn` for each combination of the clauses.
  void clauses(std::span<const Node> rest, const Part& turn, const std::optional<Variable>& first_sequence);
  void comprehension(const Node& node);
  void comparison(const Node& node);
  void call_expression(const Node& node);
  void slice(const Node& node);
  void string(const Node& node);
  bool lower_expression(const Node& node) override;

  Symbol class_name_ = names::none;
  bool has_true_division_ = true;
  bool leaks_variables_ = false;  // as Python 2's list comprehensions do
};

}  // namespace shuffleproof::scripted
