// Java's files, types, classes and methods.
#include <algorithm>
#include <utility>

#include "languages/scripted/lower/java.hpp"

namespace shuffleproof::scripted {
namespace {

// In the order of Type.
constexpr std::string_view primitive_names[] = {"",    "boolean", "byte",  "short", "char",
                                                "int", "long",    "float", "double"};

bool is_static(const Node& member) {
  return member.is("constant_declaration") || member.part_of_type("modifiers").has_token("static");
}

std::vector<const Node*> members_of(const Node& body) {
  std::vector<const Node*> members;
  for (const Node& part : body.parts) members.push_back(&part);
  for (const Node& part : body.part_of_type("enum_body_declarations").parts) members.push_back(&part);
  return members;
}

}  // namespace

FunctionId Java::file(const Node& root) {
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

Declared Java::declared(const Node& type, const Node& more_dimensions) {
  const auto count = [](const Node& dimensions) { return static_cast<int>(std::ranges::count(dimensions.text, '[')); };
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

void Java::zero_of(Type type) {
  constant(type == Type::any       ? Value{Kind::null}
           : type == Type::boolean ? Value::boolean(false)
           : is_real(type)         ? Value::real(0, type)
                                   : Value::integer(0, type));
}

Function& Java::begin_method(std::string_view name, const Node& node, const Node& parameters) {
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

void Java::method(const Node& node) {
  const Type outer = std::exchange(returns_, declared(node["type"], node["dimensions"]).primitive());
  const Symbol own_name = program_.method_symbol(node["name"].text);
  begin_method(program_.text_of(own_name), node, node["parameters"]);
  statement(node["body"]);
  end_function();
  emit(Op::define, true, 0, own_name);
  returns_ = outer;
}

void Java::constructor(const Node& node, const Node& of_class) {
  const bool is_record = of_class.is("record_declaration") && !node.is("constructor_declaration");
  begin_method(program_.text_of(names::java_constructor), node, is_record ? of_class["parameters"] : node["parameters"])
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

void Java::initialiser(const std::vector<const Node*>& members, bool of_statics) {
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

void Java::fields(const Node& member, bool are_static) {
  for (const Node& part : member.is("formal_parameter") ? std::span(&member, 1) : std::span(member.parts)) {
    if (!part["name"] || part.field == "type") continue;
    const Declared type = declared(member["type"], part["dimensions"]);
    if (!is_library()) program_.field_types[symbol(part["name"].text)] = type;
    zero_of(type.primitive());
    emit_named(Op::define, part["name"].text, are_static, static_cast<int>(type.primitive()));
  }
}

void Java::class_value(const Node& node, const Node& body) {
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

FunctionId lower_java(Program& program, const Node& root, int file) {
  return Java(program, Dialect::java, file).file(root);
}

}  // namespace shuffleproof::scripted
