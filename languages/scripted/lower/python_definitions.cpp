// Python's functions, classes and imports, and the names that they bind.
#include <algorithm>
#include <utility>

#include "languages/scripted/lower/python.hpp"

namespace shuffleproof::scripted {

Variable Python::variable(std::string_view name) {
  const std::optional<Variable> found = find(name);
  return found ? *found : global(name);
}

void Python::bind_names(const Node& body) {
  Bindings bindings;
  bindings.add(body, program_.is_python_2);
  for (const std::string_view name : bindings.globals) block().variables[name] = global(name);
  for (const std::string_view name : bindings.bound) {
    if (!bindings.outer.contains(name) && !block().variables.contains(name)) declare(name);
  }
}

Function& Python::function_value(const Node& node, std::string_view name) {
  std::vector<std::optional<Variable>> defaults;
  for (const Node& parameter : node["parameters"].parts) {
    if (parameter["value"]) expression(parameter["value"]);
    defaults.push_back(parameter["value"] ? std::optional(keep()) : std::nullopt);
  }
  const Symbol owner = block().is_class_body ? class_name_ : names::none;
  Function& made = begin_function(name, node);
  made.owner = owner;
  made.receiver = Receiver::instance;
  made.is_constructor = name == "__init__";
  std::vector<std::pair<Variable, Variable>> defaulted;
  for (std::size_t index = 0; index < defaults.size(); ++index) {
    const Node* parameter = &node["parameters"].parts[index];
    if (parameter->type.ends_with("separator")) continue;
    if (!parameter->is("identifier") && !parameter->type.ends_with("pattern")) parameter = &parameter->part(0);
    if (parameter->is("list_splat_pattern")) made.rest = made.parameters.size();
    const Variable own = declare(parameter->is("identifier") ? parameter->text : parameter->part(0).text);
    const bool takes_keywords = parameter->is("dictionary_splat_pattern");
    made.takes_any_keyword |= takes_keywords;
    made.parameters.push_back({.name = own.name, .has_default = defaults[index] || takes_keywords});
    if (parameter->is("tuple_pattern")) unmodelled_node(*parameter);
    if (takes_keywords) default_value(own, [&] { unknown(parameter->text); });
    if (const std::optional<Variable>& value = defaults[index]) defaulted.emplace_back(own, *value);
  }
  for (const auto& each : defaulted) default_value(each.first, [&] { load(each.second); });
  if (node.has_token("async")) unmodelled("an async function");
  bind_names(node["body"]);
  node.is("lambda") ? return_statement([&] { expression(node["body"]); }) : statement(node["body"]);
  end_function();
  return made;
}

void Python::class_value(const Node& node) {
  const std::vector<Node>& bases = node["superclasses"].parts;
  bases.empty() ? load(global("object")) : bases.size() == 1 ? expression(bases[0]) : unknown("several base classes");
  emit_named(Op::make_class, node["name"].text);
  const Symbol outer = std::exchange(class_name_, symbol(node["name"].text));
  begin_block();
  store(declare("__class__"));
  emit(Op::pop);
  begin_block();
  block().is_class_body = true;
  for (const Node& member : node["body"].parts) {
    // A name of the class hides one outside only once it has been given its value.
    Bindings bindings;
    bindings.add(member, false);
    for (const std::string_view name : bindings.bound) {
      if (!block().variables.contains(name)) declare(name).is_global = true;
    }
    statements(std::span(&member, 1));
  }
  load(variable("__class__"));
  for (const auto& [name, member] : block().variables) {
    load(member);
    program_.code.back().name = names::none;
    emit_named(Op::define, name);
    if (member.level == level()) program_.layouts[layout()].members.insert(member.slot);
  }
  end_block();
  end_block();
  class_name_ = outer;
}

void Python::definition(const Node& node, std::span<const Node> decorators) {
  Function* made = node.is("function_definition") ? &function_value(node, node["name"].text) : nullptr;
  if (made == nullptr) class_value(node);
  for (const Node& decorator : decorators) {
    const std::string_view name = decorator.part(0).text;
    if (made != nullptr && (name == "staticmethod" || name == "classmethod")) {
      made->receiver = name == "classmethod" ? Receiver::class_itself : Receiver::none;
      made->is_static = true;
    } else if (made != nullptr && name == "property") {
      made->is_accessor = true;
    } else if (name.ends_with(".setter")) {
      emit(Op::pop);
      return;
    } else if (!name.ends_with("total_ordering")) {
      if (made != nullptr) made->is_decorated = true;
      emit(Op::pop);
      unknown(decorator.text.substr(0, decorator.text.find_first_of("(\n")));
    }
  }
  assign(node["name"]);
}

void Python::import(const Node& node) {
  const Node& from = node["module_name"];
  const auto module = [&](std::string_view name) {
    emit_named(Op::import, name.substr(std::min(name.find_first_not_of('.'), name.size())));
  };
  if (node.part_of_type("wildcard_import")) {
    module(from.text);
    primitive("import_all", 1);
    emit(Op::pop);
  }
  for (const Node& part : node.parts) {
    if (part.field != "name") continue;
    const Node& name = part["alias"] ? part["name"] : part;
    const bool is_member = from && from.text != ".";
    module(is_member ? from.text : part["alias"] ? name.text : name.part(0).text);
    if (is_member) emit_named(Op::get_field, name.text);
    assign(part["alias"] ? part["alias"] : part.part(0));
  }
}

}  // namespace shuffleproof::scripted
