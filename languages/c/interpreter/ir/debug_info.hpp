// Reads names, places and types from LLVM's debug information.
#pragma once

#include <llvm-c/Types.h>

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "languages/c/interpreter/ir/code.hpp"

namespace shuffleproof::c {

struct Declaration {
  LLVMValueRef address = nullptr;
  Variable variable;
};

class DebugInfo {
 public:
  // The module is read only once the sources have been linked into it.
  DebugInfo(LLVMContextRef context, const LLVMModuleRef& module) : context_(context), module_(module) {}

  // Fills in where a function is defined, and whether by the user.
  void locate(Function& function) const;
  // Fills in its result type and the number of its parameters.
  void read_signature(const Function& function, Body& body);

  // None for a global of the library's or the compiler's.
  std::optional<Variable> users_global(LLVMValueRef global);
  // The variables that come to life at an instruction.
  std::vector<Declaration> declarations_at(LLVMValueRef instruction);

 private:
  using Node = LLVMMetadataRef;

  std::vector<Node> operands(Node node) const;
  std::string text(Node string) const;
  std::vector<Node> tuples(Node node) const;
  Node base_type(Node node) const;
  std::vector<Node> signature(Node subprogram) const;
  Variable variable(Node node);
  Node definition_of(const std::string& name);

  const Type* type(Node node);
  void read_array(Node node, Type& array);
  void read_record(Node node, Type& record);

  LLVMContextRef context_;
  const LLVMModuleRef& module_;
  std::optional<std::map<std::string, std::set<Node>>> definitions_;  // of structs, by name
  std::map<std::string, Node> typedefs_;                              // of structs, by name
  std::deque<Type> types_{Type{}};
  std::unordered_map<Node, const Type*> known_;
};

// Code that was inlined from a header has the place of its call.
Place place_of(LLVMValueRef instruction);

}  // namespace shuffleproof::c
