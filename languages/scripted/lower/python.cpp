// Lowers Python 3, and Python 2 where the file shows that it is that.
#include <algorithm>
#include <set>
#include <utility>

#include "languages/scripted/lower/lowering.hpp"

namespace shuffleproof::scripted {
namespace {

bool is_list_pattern(const Node& node) {
  return node.is("pattern_list") || node.is("list_pattern") || node.is("expression_list") ||
         (node.is("tuple_pattern") && (node.parts.size() != 1 || node.has_token(",")));
}

bool is_comprehension(const Node& node) {
  return node.type.ends_with("_comprehension") || node.is("generator_expression");
}

bool shows_python_2(const Node& node) {
  return node.is("print_statement") ||
         (node.is("call") && (node["function"].text == "xrange" || node["function"].text == "raw_input"));
}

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

  FunctionId file(const Node& root) {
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

 private:
  Variable variable(std::string_view name) {
    const std::optional<Variable> found = find(name);
    return found ? *found : global(name);
  }

  void bind_names(const Node& body) {
    Bindings bindings;
    bindings.add(body, program_.is_python_2);
    for (const std::string_view name : bindings.globals) block().variables[name] = global(name);
    for (const std::string_view name : bindings.bound) {
      if (!bindings.outer.contains(name) && !block().variables.contains(name)) declare(name);
    }
  }

  Target target(const Node& node) override {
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

  void assign(const Node& node) override {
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

  void assignment_statement(const Node& node) {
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

  // Default values are computed once, where the function is defined.
  Function& function_value(const Node& node, std::string_view name) {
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

  void class_value(const Node& node) {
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
    }
    end_block();
    end_block();
    class_name_ = outer;
  }

  void definition(const Node& node, std::span<const Node> decorators) {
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

  void import(const Node& node) {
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

  // The clauses of an `if`, from its own on.
  void branches(const Node& clause, std::span<const Node> others) {
    if (clause.is("else_clause")) return statement(clause["body"]);
    conditional(
        clause["condition"], [&] { statement(clause["consequence"]); },
        [&] { others.empty() ? void() : branches(others[0], others.subspan(1)); });
  }

  void remove(const Node& node) {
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

  void expression_statement(const Node& node) {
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

  void value_or_none(const Node& node) { node ? expression(node) : nothing(); }

  bool lower_statement(const Node& node) override {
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

  // Runs `turn` for each combination of the clauses.
  void clauses(std::span<const Node> rest, const Part& turn, const std::optional<Variable>& first_sequence) {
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

  void comprehension(const Node& node) {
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

  void comparison(const Node& node) {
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

  void call_expression(const Node& node) {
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

  void slice(const Node& node) {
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

  void string(const Node& node) {
    const bool has_values = static_cast<bool>(node.part_of_type("interpolation"));
    for (const Node& part : node.parts) {
      if (part.is("interpolation")) discard(part["expression"]);
    }
    const bool is_plain = node.part(0).text.find_first_of("rRbBfF") == std::string::npos;
    is_plain && !has_values ? string_literal(node.part_of_type("string_content").text)
                            : unknown("a formatted string", Origin::text);
  }

  bool lower_expression(const Node& node) override {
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

  Symbol class_name_ = names::none;
  bool has_true_division_ = true;
  bool leaks_variables_ = false;  // as Python 2's list comprehensions do
};

}  // namespace

FunctionId lower_python(Program& program, const Node& root, int file) {
  return Python(program, Dialect::python, file).file(root);
}

}  // namespace shuffleproof::scripted
