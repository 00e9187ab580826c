// JavaScript's functions, classes and objects.
#include <algorithm>
#include <utility>

#include "languages/scripted/lower/javascript.hpp"

namespace shuffleproof::scripted {

void JavaScript::named_value(const Node& value, const Node& place) {
  if (!is_function(bare(value))) return expression(value);
  const Node& holder = place["object"];
  const bool is_method = holder["property"].text == "prototype";
  function_value(bare(value), place["property"] ? place["property"].text : place.text,
                 is_method                 ? holder["object"].text
                 : holder.is("identifier") ? holder.text
                                           : "");
}

void JavaScript::function_value(const Node& node, std::string_view name, std::string_view owner, const Node& fields) {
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
  made.is_strict = is_strict_;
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

void JavaScript::parameters(const Node& node, Function& made) {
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

void JavaScript::load_this() {
  const std::optional<Variable> self = find("this");
  self ? load(*self) : unknown("this");
}

void JavaScript::initialise_fields() {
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

void JavaScript::constructor(const Node& node) {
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

void JavaScript::base_method() {
  load_this();
  const std::optional<Variable> base = find("super");
  base ? load(*base) : unknown("super");
  if (!function().is_static) emit(Op::get_field, 0, 0, names::prototype);
}

void JavaScript::class_value(const Node& node) {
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

void JavaScript::object(const Node& node) {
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

void JavaScript::enumeration(const Node& node) {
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

}  // namespace shuffleproof::scripted
