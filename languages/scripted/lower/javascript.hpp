// Lowers JavaScript, with JSX, and TypeScript, whose types are erased.
#pragma once

#include "languages/scripted/lower/lowering.hpp"

namespace shuffleproof::scripted {

inline bool is_function(const Node& node) {
  return node.is("function_declaration") || node.is("function_expression") || node.is("arrow_function") ||
         node.is("method_definition") || node.type.starts_with("generator_function");
}

inline bool is_class(const Node& node) { return node.is("class") || node.type.ends_with("class_declaration"); }

inline bool is_pattern(const Node& node) { return node.is("array_pattern") || node.is("object_pattern"); }

// Without the brackets and the types around it.
inline const Node& bare(const Node& node) {
  if (node.is("type_assertion")) return bare(node.part(1));
  const bool is_wrapped = node.is("parenthesized_expression") || node.is("as_expression") ||
                          node.is("non_null_expression") || node.is("satisfies_expression");
  return is_wrapped ? bare(node.part(0)) : node;
}

inline void add_names(const Node& pattern, std::vector<std::string_view>& names) {
  if (pattern.is("identifier") || pattern.is("shorthand_property_identifier_pattern")) names.push_back(pattern.text);
  for (const Node& part : pattern.parts) {
    if (part.field != "right" && part.field != "key") add_names(part, names);
  }
}

class JavaScript final : public Lowering {
 public:
  using Lowering::Lowering;
  FunctionId file(const Node& root);

 private:
  void body(const Node& node);
  // Declares the names of a block, and makes its functions before anything else runs.
  void declare_lexical(std::span<const Node> nodes);
  // A block has a scope of its own if a closure may capture it in one turn of a loop.
  void in_block(const Node& node, bool is_loop, const Part& inside);
  void initialise(const Node& pattern);
  Target target(const Node& written) override;
  void assign(const Node& node) override;
  void key(const Node& node);
  // A function without a name takes that of what it is assigned to.
  void named_value(const Node& value, const Node& place);
  // `fields` is the body of the class, if this is its constructor.
  void function_value(const Node& node, std::string_view name, std::string_view owner = {}, const Node& fields = {});
  void parameters(const Node& node, Function& made);
  void load_this();
  void initialise_fields();
  void constructor(const Node& node);
  void base_method();
  void class_value(const Node& node);
  void object(const Node& node);
  void declaration(const Node& node);
  void import(const Node& node);
  void export_statement(const Node& node);
  void for_statement(const Node& node);
  void for_in_statement(const Node& node);
  void switch_statement(const Node& node);
  void enumeration(const Node& node);
  void expression_statement(const Node& node);
  bool lower_statement(const Node& node) override;
  // Emits the object of `a.b` or `a[b]`. With `?.` a missing one ends the whole chain.
  void chain_link(const Node& node, const Node& inner, Label& ended);
  static bool is_link(const Node& node);
  void chain(const Node& node, Label& ended);
  void call_expression(const Node& node, Label& ended);
  void unary_expression(const Node& node);
  bool lower_expression(const Node& node) override;

  bool is_strict_ = false;
  bool is_declaring_ = false;     // so that a constant may be given its value
  bool is_derived_ = false;       // the class around has a base
  const Node* fields_ = nullptr;  // the body of the class, while its constructor has yet to set them
};

}  // namespace shuffleproof::scripted
