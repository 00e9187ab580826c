// Lowers Java. Its types are kept with the values, so a class or a method is only sought when a path needs it, and a
// file can be checked although it does not compile alone.
#pragma once

#include "languages/scripted/lower/lowering.hpp"

namespace shuffleproof::scripted {

inline bool is_field(const Node& node) { return node.is("field_declaration") || node.is("constant_declaration"); }

inline bool declares_class(const Node& node) {
  return node.is("class_declaration") || node.is("interface_declaration") || node.is("enum_declaration") ||
         node.is("record_declaration");
}

class Java final : public Lowering {
 public:
  using Lowering::Lowering;
  FunctionId file(const Node& root);

 private:
  Declared declared(const Node& type, const Node& more_dimensions = {});
  Type evident_type(const Node& node) override;
  void zero_of(Type type);
  void name(std::string_view text);
  void type_value(const Node& type);
  void load_this();
  void base_class();
  Function& begin_method(std::string_view name, const Node& node, const Node& parameters);
  void method(const Node& node);
  void constructor(const Node& node, const Node& of_class);
  // A method that gives the static fields their values, or else the others.
  void initialiser(const std::vector<const Node*>& members, bool of_statics);
  void fields(const Node& member, bool are_static);
  // The class holds its methods, its static fields and the first values of the others. Its base is a function until
  // the class is first used.
  void class_value(const Node& node, const Node& body);
  void initial_value(const Node& value, Declared type);
  void declaration(const Node& node);
  Target target(const Node& node) override;
  void in_block(const Node& node, const Part& inside);
  void for_statement(const Node& node);
  void enhanced_for(const Node& node);
  // As an expression it leaves a value, and only rules with an arrow and an expression are modelled.
  void switch_block(const Node& node, bool is_expression);
  bool lower_statement(const Node& node) override;
  void invocation(const Node& node);
  void new_array(const Node& node);
  void character(std::string_view written);
  bool lower_expression(const Node& node) override;

  Symbol class_name_ = names::none;
  Type returns_ = Type::any;
  std::vector<const Node*> static_imports_;
};

}  // namespace shuffleproof::scripted
