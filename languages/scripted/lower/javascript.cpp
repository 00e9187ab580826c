// Lowers JavaScript, with JSX, and TypeScript, whose types are erased.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "languages/scripted/lower/lowering.hpp"

namespace shuffleproof::scripted {
namespace {

bool is_function(const Node& node) {
  return node.is("function_declaration") || node.is("function_expression") || node.is("arrow_function") ||
         node.is("method_definition") || node.type.starts_with("generator_function");
}

bool is_class(const Node& node) { return node.is("class") || node.type.ends_with("class_declaration"); }
bool is_pattern(const Node& node) { return node.is("array_pattern") || node.is("object_pattern"); }
const Node& declaration_in(const Node& node) { return node["declaration"] ? node["declaration"] : node; }

// Without the brackets and the types around it.
const Node& bare(const Node& node) {
  if (node.is("type_assertion")) return bare(node.part(1));
  const bool is_wrapped = node.is("parenthesized_expression") || node.is("as_expression") ||
                          node.is("non_null_expression") || node.is("satisfies_expression");
  return is_wrapped ? bare(node.part(0)) : node;
}

void add_names(const Node& pattern, std::vector<std::string_view>& names) {
  if (pattern.is("identifier") || pattern.is("shorthand_property_identifier_pattern")) names.push_back(pattern.text);
  for (const Node& part : pattern.parts) {
    if (part.field != "right" && part.field != "key") add_names(part, names);
  }
}

// Those that `var` declares anywhere in a function.
void add_hoisted_names(const Node& node, std::vector<std::string_view>& names) {
  if (node.is("for_in_statement") && node["kind"].text == "var") add_names(node["left"], names);
  for (const Node& part : node.parts) {
    if (node.is("variable_declaration")) add_names(part["name"], names);
    if (!is_function(part)) add_hoisted_names(part, names);
  }
}

class JavaScript final : public Lowering {
 public:
  using Lowering::Lowering;

  FunctionId file(const Node& root) {
    is_strict_ = std::ranges::any_of(
        root.parts, [](const Node& node) { return node.is("import_statement") || node.is("export_statement"); });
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

 private:
  void body(const Node& node) {
    const bool was_strict = is_strict_;
    is_strict_ |= node.part(0).part(0).is("string") && node.part(0).part(0).part(0).text == "use strict";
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

  // Declares the names of a block, and makes its functions before anything else runs.
  void declare_lexical(std::span<const Node> nodes) {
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

  // A block has a scope of its own if a closure may capture it in one turn of a loop.
  void in_block(const Node& node, bool is_loop, const Part& inside) {
    const bool has_scope = (is_loop || context().loops > 0) && node.contains(is_function);
    has_scope ? void(enter_scope()) : begin_block();
    inside();
    has_scope ? leave_scope() : end_block();
  }

  void initialise(const Node& pattern) {
    const bool outer = std::exchange(is_declaring_, true);
    assign(pattern);
    is_declaring_ = outer;
  }

  Target target(const Node& written) override {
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

  void assign(const Node& node) override {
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

  void key(const Node& node) {
    if (node.is("computed_property_name")) return expression(node.part(0));
    node.is("string") || node.is("number") ? expression(node) : text(node.text);
  }

  // A function without a name takes that of what it is assigned to.
  void named_value(const Node& value, const Node& place) {
    if (!is_function(bare(value))) return expression(value);
    const Node& holder = place["object"];
    const bool is_method = holder["property"].text == "prototype";
    function_value(bare(value), place["property"] ? place["property"].text : place.text,
                   is_method                 ? holder["object"].text
                   : holder.is("identifier") ? holder.text
                                             : "");
  }

  // `fields` is the body of the class, if this is its constructor.
  void function_value(const Node& node, std::string_view name, std::string_view owner = {}, const Node& fields = {}) {
    const bool was_declaring = std::exchange(is_declaring_, false);
    const Node* outer_fields = std::exchange(fields_, node.is("arrow_function") ? fields_ : &fields);
    const bool names_itself = node.is("function_expression") && node["name"];
    begin_block();
    if (names_itself) declare(node["name"].text);
    Function& made = begin_function(name.empty() ? node["name"].text : name, node);
    made.owner = symbol(owner);
    made.receiver = node.is("arrow_function") ? Receiver::none : Receiver::hidden;
    made.is_static = node.has_token("static");
    made.is_accessor = node.has_token("get");
    made.is_constructor = static_cast<bool>(fields);
    made.is_generator = node.has_token("*");
    parameters(node, made);
    if (fields && !is_derived_) initialise_fields();
    // Whoever calls an async function gets a promise, and not its result.
    made.is_async = node.has_token("async");
    const Node& its_body = node["body"];
    its_body.is("statement_block") ? body(its_body) : return_statement([&] { expression(its_body); });
    end_function();
    // Only an object can have a prototype and other properties.
    if (node.type.starts_with("function_") && !is_library()) primitive("with_properties", 1);
    if (names_itself) store(*find(node["name"].text));
    end_block();
    fields_ = outer_fields;
    is_declaring_ = was_declaring;
  }

  void parameters(const Node& node, Function& made) {
    std::vector<const Node*> written;
    if (node["parameter"]) written.push_back(&node["parameter"]);
    for (const Node& part : node["parameters"].parts) {
      if (!part["pattern"].is("this")) written.push_back(&part);
    }
    const auto pattern_of = [](const Node& each) -> const Node& { return each["pattern"] ? each["pattern"] : each; };
    std::vector<Variable> slots;
    for (const Node* each : written) {
      const Node& pattern = pattern_of(*each);
      if (pattern.is("rest_pattern")) made.rest = slots.size();
      slots.push_back(is_pattern(pattern) ? temporary()
                                          : declare(pattern.parts.empty() ? pattern.text : pattern.part(0).text));
      made.parameters.push_back({.name = slots.back().name, .has_default = (*each)["value"] || each->has_token("?")});
    }
    end_parameters();
    for (std::size_t index = 0; index < slots.size(); ++index) {
      const Node& each = *written[index];
      if (each["value"]) default_value(slots[index], [&] { expression(each["value"]); });
      if (each.part_of_type("accessibility_modifier") || each.has_token("readonly")) {
        load_this();
        load(slots[index]);
        emit(Op::set_field, 0, 0, slots[index].name);
        emit(Op::pop);
      }
      if (!is_pattern(pattern_of(each))) continue;
      std::vector<std::string_view> declared;
      add_names(pattern_of(each), declared);
      for (const std::string_view name : declared) declare(name);
      load(slots[index]);
      initialise(pattern_of(each));
    }
  }

  void load_this() {
    const std::optional<Variable> self = find("this");
    self ? load(*self) : unknown("this");
  }

  void initialise_fields() {
    if (fields_ == nullptr) return;
    const Node& fields = *std::exchange(fields_, nullptr);
    for (const Node& member : fields.parts) {
      if (!member.is("public_field_definition") || member.has_token("static") || !member["value"]) continue;
      const Address begin = here();
      emit(Op::mark);
      load_this();
      key(member["name"]);
      named_value(member["value"], member["name"]);
      emit(Op::set_item);
      emit(Op::pop);
      if (context().loops == 0) function().statements.push_back({begin, here(), 0, member.last, layout()});
      emit(Op::mark);
    }
  }

  void constructor(const Node& node) {
    const auto is_constructor = [](const Node& member) {
      return member.is("method_definition") && member["name"].text == "constructor";
    };
    const Node& members = node["body"];
    if (const auto found = std::ranges::find_if(members.parts, is_constructor); found != members.parts.end()) {
      return function_value(*found, "constructor", node["name"].text, members);
    }
    Function& made = begin_function("constructor", node);
    made.receiver = Receiver::hidden;
    made.is_constructor = true;
    made.parameters.emplace_back();
    made.rest = 0;
    const Variable arguments = temporary();
    end_parameters();
    if (is_derived_) {
      base_method();
      load(arguments);
      emit(Op::invoke_on, spread_arguments, 0, names::constructor);
      emit(Op::pop);
    }
    const Node* outer = std::exchange(fields_, &members);
    initialise_fields();
    fields_ = outer;
    end_function();
  }

  void base_method() {
    load_this();
    const std::optional<Variable> base = find("super");
    base ? load(*base) : unknown("super");
    if (!function().is_static) emit(Op::get_field, 0, 0, names::prototype);
  }

  void class_value(const Node& node) {
    const Node& base = node.part_of_type("class_heritage").part_of_type("extends_clause")["value"];
    const bool was_derived = std::exchange(is_derived_, static_cast<bool>(base));
    const bool was_strict = std::exchange(is_strict_, true);
    begin_block();
    base ? expression(base) : constant({Kind::null});
    store(declare("super"));
    const Variable made = declare(node["name"].text);
    constructor(node);
    primitive("derive", 2);
    store(made);
    emit(Op::pop);
    for (const Node& member : node["body"].parts) {
      const bool is_static = member.has_token("static");
      const bool is_method = member.is("method_definition") && member["name"].text != "constructor";
      if (member.is("class_static_block")) unmodelled_node(member);
      if (is_method ? member.has_token("set") : !is_static || !member["value"]) continue;
      load(made);
      if (!is_static) emit(Op::get_field, 0, 0, names::prototype);
      if (is_method) {
        function_value(member, member["name"].text, node["name"].text);
      } else {
        begin_block();
        store(declare("this"));
        named_value(member["value"], member["name"]);
        end_block();
      }
      emit_named(Op::define, member["name"].text);
      emit(Op::pop);
    }
    load(made);
    end_block();
    is_derived_ = was_derived;
    is_strict_ = was_strict;
  }

  void object(const Node& node) {
    constant({});
    emit(Op::make_object);
    for (const Node& member : node.parts) {
      if (member.is("spread_element")) {
        expression(member.part(0));
        library("_assign", 2);
      } else if (member.is("method_definition")) {
        member.has_token("set") ? unmodelled("a setter") : function_value(member, member["name"].text);
        emit_named(Op::define, member["name"].text);
      } else {
        emit(Op::copy);
        key(member.is("pair") ? member["key"] : member);
        member.is("pair") ? named_value(member["value"], member["key"]) : expression(member);
        emit(Op::set_item);
        emit(Op::pop);
      }
    }
  }

  void declaration(const Node& node) {
    for (const Node& part : node.parts) {
      if (!part["value"] && node.is("variable_declaration")) continue;
      part["value"] ? named_value(part["value"], part["name"]) : nothing();
      initialise(part["name"]);
    }
  }

  void import(const Node& node) {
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

  void export_statement(const Node& node) {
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
      offer("",
            [&] { is_function(value) ? function_value(value, value["name"] ? "" : "default") : expression(value); });
    }
    for (const Node& each : node.part_of_type("export_clause").parts) {
      offer(each.parts.back().text, [&] { node["source"] ? unknown(each.text) : expression(each["name"]); });
    }
  }

  void for_statement(const Node& node) {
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

  void for_in_statement(const Node& node) {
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

  void switch_statement(const Node& node) {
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

  void enumeration(const Node& node) {
    object({});
    std::int64_t next = 0;
    for (const Node& member : node["body"].parts) {
      if (member["value"] && !member["value"].is("string")) next = -1;
      member["value"] ? expression(member["value"]) : next >= 0 ? integer(next++) : unknown(member.text);
      emit_named(Op::define, member["value"] ? member["name"].text : member.text);
    }
    // An enum of numbers also maps them back to their names, which is left out here.
    if (next != 0) primitive("leave_open", 1);
    initialise(node["name"]);
  }

  void expression_statement(const Node& node) {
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

  bool lower_statement(const Node& node) override {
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

  // Emits the object of `a.b` or `a[b]`. With `?.` a missing one ends the whole chain.
  void chain_link(const Node& node, const Node& inner, Label& ended) {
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

  static bool is_link(const Node& node) {
    return node.is("member_expression") || node.is("subscript_expression") || node.is("call_expression");
  }

  void chain(const Node& node, Label& ended) {
    if (node.is("call_expression")) return call_expression(node, ended);
    chain_link(node, node["object"], ended);
    if (node["index"]) expression(node["index"]);
    place_ = node["index"] ? node["index"].place : node["property"].place;
    node["index"] ? emit(Op::get_item) : emit_named(Op::get_field, node["property"].text);
  }

  void call_expression(const Node& node, Label& ended) {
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
    } else {
      chain_link(node, called, ended);
      program_.code.back().is_callee = true;
      if (is_member || called.is("subscript_expression")) unmodelled("calling a method in this way");
      call(Op::call, called.is("identifier") ? symbol(called.text) : names::none, arguments.parts);
    }
  }

  void unary_expression(const Node& node) {
    const std::string_view sign = node["operator"].text;
    if (sign == "delete") return unmodelled("'delete'");
    if (sign != "typeof" && sign != "void") return unary(sign, node["argument"]);
    expression(node["argument"]);
    library(sign == "typeof" ? "_type_of" : "_ignore", 1);
  }

  bool lower_expression(const Node& node) override {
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

  bool is_strict_ = false;
  bool is_declaring_ = false;     // so that a constant may be given its value
  bool is_derived_ = false;       // the class around has a base
  const Node* fields_ = nullptr;  // the body of the class, while its constructor has yet to set them
};

}  // namespace

FunctionId lower_javascript(Program& program, const Node& root, int file) {
  return JavaScript(program, Dialect::javascript, file).file(root);
}

}  // namespace shuffleproof::scripted
