// Lowers Java. Its types are kept with the values, so a class or a method is only sought when a path needs it, and a
// file can be checked although it does not compile alone.
#include <algorithm>
#include <utility>

#include "languages/scripted/lower/lowering.hpp"

namespace shuffleproof::scripted {
namespace {

// In the order of Type.
constexpr std::string_view primitive_names[] = {"",    "boolean", "byte",  "short", "char",
                                                "int", "long",    "float", "double"};

bool declares_class(const Node& node) {
  return node.is("class_declaration") || node.is("interface_declaration") || node.is("enum_declaration") ||
         node.is("record_declaration");
}

bool is_field(const Node& node) { return node.is("field_declaration") || node.is("constant_declaration"); }
bool is_closure(const Node& node) { return node.is("lambda_expression") || node.is("class_body"); }

bool is_package(const Node& node) {
  return node.text == "java.util" || node.text == "java.lang" || node.text == "java.security" ||
         node.text == "java.util.concurrent";
}

bool is_static(const Node& member) {
  return member.is("constant_declaration") || member.part_of_type("modifiers").has_token("static");
}

std::vector<const Node*> members_of(const Node& body) {
  std::vector<const Node*> members;
  for (const Node& part : body.parts) members.push_back(&part);
  for (const Node& part : body.part_of_type("enum_body_declarations").parts) members.push_back(&part);
  return members;
}

class Java final : public Lowering {
 public:
  using Lowering::Lowering;

  FunctionId file(const Node& root) {
    begin_function("", root);
    root.contains([&](const Node& node) {
      if (declares_class(node) && !node.is("interface_declaration")) program_.classes.insert(symbol(node["name"].text));
      if (node.is("import_declaration") && node.has_token("static")) static_imports_.push_back(&node);
      return false;
    });
    // Every class is made before any is linked to its base, which may come later in the file.
    for (const Node& node : root.parts) {
      if (declares_class(node)) declare(node["name"].text);
    }
    for (const Node& node : root.parts) {
      if (!declares_class(node)) continue;
      class_value(node, node["body"]);
      store(*find(node["name"].text));
      emit(Op::pop);
    }
    // Methods outside any class, as in a snippet, are put in one.
    if (root.part_of_type("method_declaration")) {
      class_value({}, root);
      keep();
    }
    return end_function();
  }

 private:
  Declared declared(const Node& type, const Node& more_dimensions = {}) {
    const auto count = [](const Node& dimensions) {
      return static_cast<int>(std::ranges::count(dimensions.text, '['));
    };
    Declared found;
    if (type.is("array_type")) {
      found = declared(type["element"], type["dimensions"]);
    } else if (type.is("generic_type") || type.is("scoped_type_identifier") || type.is("annotated_type")) {
      found = declared(type.is("generic_type") ? type.part(0) : type.parts.back());
    } else {
      const auto* primitive = std::ranges::find(primitive_names, type.text);
      found.name = symbol(type.text);
      if (primitive != std::end(primitive_names)) found.type = static_cast<Type>(primitive - primitive_names);
    }
    found.dimensions += count(more_dimensions);
    return found;
  }

  void zero_of(Type type) {
    constant(type == Type::any       ? Value{Kind::null}
             : type == Type::boolean ? Value::boolean(false)
             : is_real(type)         ? Value::real(0, type)
                                     : Value::integer(0, type));
  }

  void name(std::string_view text) {
    // The classes of the file are sought last, as a field may hide one.
    const std::optional<Variable> local = find(text);
    local && local->level > 0 ? load(*local) : void(emit_named(Op::load_member, text));
  }

  void type_value(const Node& type) {
    if (type.is("generic_type")) return type_value(type.part(0));
    if (!type.is("scoped_type_identifier")) return name(type.text);
    if (is_package(type.part(0))) return name(type.parts.back().text);
    type_value(type.part(0));
    emit_named(Op::get_field, type.parts.back().text);
  }

  void load_this() {
    const std::optional<Variable> self = find("this");
    self ? load(*self) : unknown("this");
  }

  void base_class() {
    const std::optional<Variable> own = find("<class>");
    own ? load(*own) : unknown("super");
    primitive("base", 1);
  }

  Function& begin_method(std::string_view name, const Node& node, const Node& parameters) {
    Function& made = begin_function(name, node);
    made.owner = class_name_;
    made.receiver = node.is("lambda_expression") ? Receiver::none : Receiver::hidden;
    made.is_static = is_static(node);
    std::vector<Variable> slots;
    for (const Node& each : parameters.is("identifier") ? std::span(&parameters, 1) : std::span(parameters.parts)) {
      const bool is_rest = each.is("spread_parameter");
      const Node& own_name = is_rest ? each.parts.back()["name"] : each["name"] ? each["name"] : each;
      Declared type = declared(is_rest ? each.part(each.parts.size() - 2) : each["type"], each["dimensions"]);
      type.dimensions += is_rest;
      if (is_rest) made.rest = slots.size();
      slots.push_back(declare(own_name.text, type.primitive()));
      made.parameters.push_back({slots.back().name, type});
    }
    end_parameters();
    return made;
  }

  void method(const Node& node) {
    const Type outer = std::exchange(returns_, declared(node["type"], node["dimensions"]).primitive());
    const Symbol own_name = program_.method_symbol(node["name"].text);
    begin_method(program_.text_of(own_name), node, node["parameters"]);
    statement(node["body"]);
    end_function();
    emit(Op::define, true, 0, own_name);
    returns_ = outer;
  }

  void constructor(const Node& node, const Node& of_class) {
    const bool is_record = of_class.is("record_declaration") && !node.is("constructor_declaration");
    begin_method(program_.text_of(names::java_constructor), node,
                 is_record ? of_class["parameters"] : node["parameters"])
        .is_constructor = true;
    const Node& first = node["body"].part(0);
    const bool is_explicit = first.is("explicit_constructor_invocation");
    const bool delegates = is_explicit && first["constructor"].is("this");
    load_this();
    delegates ? load(*find("<class>")) : base_class();
    call(Op::invoke_on, names::java_constructor,
         is_explicit ? std::span(first["arguments"].parts) : std::span<const Node>());
    emit(Op::pop);
    if (!delegates) {
      load_this();
      load(*find("<class>"));
      emit_named(Op::invoke_on, "<fields>()");
      emit(Op::pop);
    }
    if (&node != &of_class) statements(std::span(node["body"].parts).subspan(is_explicit));
    for (std::size_t index = 0; is_record && index < function().parameters.size(); ++index) {
      load_this();
      name(program_.text_of(function().parameters[index].name));
      emit(Op::set_field, 0, 0, function().parameters[index].name);
      emit(Op::pop);
    }
    end_function();
    emit(Op::define, true, 0, names::java_constructor);
  }

  // A method that gives the static fields their values, or else the others.
  void initialiser(const std::vector<const Node*>& members, bool of_statics) {
    const std::string_view own_name = of_statics ? "<statics>" : "<fields>()";
    begin_method(own_name, {}, {}).is_constructor = true;
    for (const Node* member : members) {
      const bool belongs = member->is("enum_constant") || member->is("static_initializer") ? of_statics
                           : member->is("block")                                           ? !of_statics
                                                 : is_field(*member) && is_static(*member) == of_statics;
      if (belongs) statements(std::span(member, 1));
    }
    end_function();
    emit_named(Op::define, own_name, true);
  }

  void fields(const Node& member, bool are_static) {
    for (const Node& part : member.is("formal_parameter") ? std::span(&member, 1) : std::span(member.parts)) {
      if (!part["name"] || part.field == "type") continue;
      const Declared type = declared(member["type"], part["dimensions"]);
      if (!is_library()) program_.field_types[symbol(part["name"].text)] = type;
      zero_of(type.primitive());
      emit_named(Op::define, part["name"].text, are_static, static_cast<int>(type.primitive()));
    }
  }

  // The class holds its methods, its static fields and the first values of the others. Its base is a function until
  // the class is first used.
  void class_value(const Node& node, const Node& body) {
    const Symbol outer = std::exchange(class_name_, symbol(node["name"].text));
    begin_function("", node);
    return_statement([&] {
      const Node& base = node.is("object_creation_expression") ? node["type"] : node["superclass"].part(0);
      base ? type_value(base)
           : name(node.is("enum_declaration")     ? "Enum"
                  : node.is("record_declaration") ? "Record"
                                                  : "Object");
    });
    end_function();
    emit(Op::make_class, 0, 0, class_name_);
    enter_scope().self = 0;
    store(declare("<class>"));
    const std::vector<const Node*> members = members_of(body);
    bool has_constructor = false;
    for (const Node* member : members) {
      place_ = member->place;
      if (is_field(*member)) fields(*member, is_static(*member));
      if (member->is("method_declaration") && (*member)["body"]) method(*member);
      if (member->type.ends_with("constructor_declaration")) {
        constructor(*member, node);
        has_constructor |= !node.is("record_declaration") || member->is("compact_constructor_declaration");
      }
      if (declares_class(*member) && node) class_value(*member, (*member)["body"]);
      if (member->is("enum_constant")) constant({Kind::null});
      if ((declares_class(*member) && node) || member->is("enum_constant"))
        emit_named(Op::define, (*member)["name"].text, true);
    }
    for (const Node& component : node["parameters"].parts) {
      fields(component, false);
      begin_method("", {}, {});
      return_statement([&] { name(component["name"].text); });
      end_function();
      emit(Op::define, true, 0, program_.method_symbol(component["name"].text));
    }
    if (!has_constructor) constructor(node, node);
    initialiser(members, false);
    initialiser(members, true);
    leave_scope();
    class_name_ = outer;
  }

  void initial_value(const Node& value, Declared type) {
    if (!value.is("array_initializer")) return expression(value);
    --type.dimensions;
    for (const Node& item : value.parts) {
      initial_value(item, type);
      emit(Op::convert, type.primitive());
    }
    emit(Op::make_list, value.parts.size(), static_cast<int>(type.primitive()), names::tuple);
  }

  void declaration(const Node& node) {
    for (const Node& part : node.parts) {
      if (!part.is("variable_declarator")) continue;
      const Declared type = declared(node["type"], part["dimensions"]);
      if (!is_field(node)) declare(part["name"].text, type.primitive()).is_inferred = node["type"].text == "var";
      if (!part["value"]) continue;
      initial_value(part["value"], type);
      assign(part["name"]);
    }
  }

  Target target(const Node& node) override {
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

  void in_block(const Node& node, const Part& inside) {
    const bool has_scope = context().loops > 0 && node.contains(is_closure);
    has_scope ? void(enter_scope()) : begin_block();
    inside();
    has_scope ? leave_scope() : end_block();
  }

  void for_statement(const Node& node) {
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

  void enhanced_for(const Node& node) {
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

  // As an expression it leaves a value, and only rules with an arrow and an expression are modelled.
  void switch_block(const Node& node, bool is_expression) {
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

  bool lower_statement(const Node& node) override {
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

  void invocation(const Node& node) {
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

  void new_array(const Node& node) {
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

  void character(std::string_view written) {
    const std::optional<std::string> plain = unescaped(written.substr(1, written.size() - 2));
    if (!plain || plain->size() != 1) return unknown(written, Origin::text);
    constant(Value::integer(static_cast<unsigned char>(plain->front()), Type::char16));
  }

  bool lower_expression(const Node& node) override {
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
      constant(Value::text(node.has_token("new") ? names::java_constructor
                                                 : program_.method_symbol(node.parts.back().text)));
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

  Symbol class_name_ = names::none;
  Type returns_ = Type::any;
  std::vector<const Node*> static_imports_;
};

}  // namespace

FunctionId lower_java(Program& program, const Node& root, int file) {
  return Java(program, Dialect::java, file).file(root);
}

}  // namespace shuffleproof::scripted
