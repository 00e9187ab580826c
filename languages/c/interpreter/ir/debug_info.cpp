// The C API has few getters for debug information, and the order of a node's operands changes between versions. So
// operands are found by their kind, which does not.
#include "languages/c/interpreter/ir/debug_info.hpp"

#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>
#include <llvm/Config/llvm-config.h>
#if LLVM_VERSION_MAJOR == 21
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DebugProgramInstruction.h>
#endif

#include <algorithm>
#include <array>

#include "languages/c/interpreter/ir/reader.hpp"

namespace shuffleproof::c {
namespace {

bool is(LLVMMetadataRef node, unsigned kind) { return node != nullptr && LLVMGetMetadataKind(node) == kind; }

bool is_type(LLVMMetadataRef node) {
  return is(node, LLVMDIBasicTypeMetadataKind) || is(node, LLVMDIDerivedTypeMetadataKind) ||
         is(node, LLVMDICompositeTypeMetadataKind) || is(node, LLVMDISubroutineTypeMetadataKind);
}

bool is_declaration(LLVMMetadataRef type) { return (LLVMDITypeGetFlags(type) & LLVMDIFlagFwdDecl) != 0; }

std::string name_of_type(LLVMMetadataRef node) {
  std::size_t length = 0;
  const char* name = LLVMDITypeGetName(node, &length);
  return {name, name + length};
}

std::string name_of_file(LLVMMetadataRef file) {
  unsigned length = 0;
  const char* name = file == nullptr ? "" : LLVMDIFileGetFilename(file, &length);
  return {name, name + length};
}

// The user's headers are part of the text, under their bare names.
bool is_users_file(const std::string& name) { return !name.empty() && name.find('/') == std::string::npos; }

Form form_of_basic_type(const std::string& name, std::uint32_t size) {
  if (name == "bool" || name == "_Bool") return Form::boolean;
  if (name == "float" || name == "double") return Form::real;
  if (size == 0 || size > 8) return Form::unknown;
  return name == "char" ? Form::character : Form::integer;
}

Form form_of_library_class(std::string_view name) {
  struct Known {
    std::string_view prefix;
    Form form;
  };
  constexpr std::array<Known, 10> classes{{{"basic_string<char,", Form::string},
                                           {"vector<bool,", Form::packed},
                                           {"vector<", Form::vector},
                                           {"deque<", Form::deque},
                                           {"list<", Form::list},
                                           {"_Rb_tree_header", Form::tree},
                                           {"_Hashtable<", Form::hash_table},
                                           {"mersenne_twister_engine<", Form::generator},
                                           {"linear_congruential_engine<", Form::generator},
                                           {"subtract_with_carry_engine<", Form::generator}}};
  const auto* found = std::ranges::find_if(classes, [&](const Known& known) { return name.starts_with(known.prefix); });
  return found == classes.end() ? Form::record : found->form;
}

}  // namespace

Place place_of(LLVMValueRef instruction) {
  LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
  if (location == nullptr) return {};
  while (LLVMMetadataRef caller = LLVMDILocationGetInlinedAt(location)) location = caller;
  return {static_cast<int>(LLVMDILocationGetLine(location)), static_cast<int>(LLVMDILocationGetColumn(location))};
}

std::vector<DebugInfo::Node> DebugInfo::operands(Node node) const {
  LLVMValueRef wrapped = LLVMMetadataAsValue(context_, node);
  std::vector<LLVMValueRef> values(LLVMGetMDNodeNumOperands(wrapped));
  LLVMGetMDNodeOperands(wrapped, values.data());
  std::vector<Node> nodes;
  nodes.reserve(values.size());
  for (LLVMValueRef value : values) nodes.push_back(value == nullptr ? nullptr : LLVMValueAsMetadata(value));
  return nodes;
}

std::string DebugInfo::text(Node string) const {
  unsigned length = 0;
  const char* text =
      is(string, LLVMMDStringMetadataKind) ? LLVMGetMDString(LLVMMetadataAsValue(context_, string), &length) : "";
  return {text, text + length};
}

// The elements of all the lists that a node has.
std::vector<DebugInfo::Node> DebugInfo::tuples(Node node) const {
  std::vector<Node> elements;
  for (Node operand : operands(node)) {
    if (!is(operand, LLVMMDTupleMetadataKind)) continue;
    for (Node element : operands(operand)) elements.push_back(element);
  }
  return elements;
}

// The first three operands are the file, the scope and the name, in some order.
DebugInfo::Node DebugInfo::base_type(Node node) const {
  const std::vector<Node> all = operands(node);
  const auto found = std::find_if(all.begin() + 3, all.end(), is_type);
  return found == all.end() ? nullptr : *found;
}

// The type of the result, and then those of the parameters.
std::vector<DebugInfo::Node> DebugInfo::signature(Node subprogram) const {
  for (Node operand : operands(subprogram)) {
    if (is(operand, LLVMDISubroutineTypeMetadataKind)) return tuples(operand);
  }
  return {};
}

Variable DebugInfo::variable(Node node) { return {text(operands(node)[1]), type(base_type(node))}; }

// A header may keep a struct opaque. The source that defines it has it in the signatures of its functions.
DebugInfo::Node DebugInfo::definition_of(const std::string& name) {
  if (!definitions_) {
    definitions_.emplace();
    for (LLVMValueRef function = LLVMGetFirstFunction(module_); function; function = LLVMGetNextFunction(function)) {
      Node subprogram = LLVMGetSubprogram(function);
      if (subprogram == nullptr || !is_users_file(name_of_file(LLVMDIScopeGetFile(subprogram)))) continue;
      for (Node part : signature(subprogram)) {
        while (is(part, LLVMDIDerivedTypeMetadataKind)) part = base_type(part);
        if (is(part, LLVMDICompositeTypeMetadataKind) && !is_declaration(part))
          (*definitions_)[name_of_type(part)].insert(part);
      }
    }
  }
  const std::set<Node>& found = (*definitions_)[name];
  if (found.empty() && typedefs_.contains(name)) return typedefs_[name];
  return found.size() == 1 ? *found.begin() : nullptr;
}

const Type* DebugInfo::type(Node node) {
  if (!is_type(node) || is(node, LLVMDISubroutineTypeMetadataKind)) return &types_.front();
  if (const auto known = known_.find(node); known != known_.end()) return known->second;
  const auto size = static_cast<std::uint32_t>(LLVMDITypeGetSizeInBits(node) / 8);
  const bool is_derived = is(node, LLVMDIDerivedTypeMetadataKind);
  // A typedef or a qualifier has no size of its own.
  if (is_derived && size == 0) {
    Node base = base_type(node);
    // In `typedef struct { struct Node *next; } Node;` the two names are meant for one type.
    if (is(base, LLVMDICompositeTypeMetadataKind) && !is_declaration(base) && !name_of_type(node).empty())
      typedefs_.try_emplace(name_of_type(node), base);
    return type(base);
  }
  if (Node whole = is_declaration(node) ? definition_of(name_of_type(node)) : nullptr) return type(whole);

  Type& made = types_.emplace_back(Type{.name = name_of_type(node), .size = size});
  known_[node] = &made;
  if (is_derived) {
    made.form = Form::pointer;
    made.element = type(base_type(node));
  } else if (is(node, LLVMDIBasicTypeMetadataKind)) {
    made.form = form_of_basic_type(made.name, size);
    made.is_unsigned = made.form == Form::boolean || made.name.find("unsigned") != std::string::npos;
  } else if (const std::vector<Node> parts = tuples(node); !parts.empty() && is(parts[0], LLVMDISubrangeMetadataKind)) {
    read_array(node, made);
  } else if (!parts.empty() && is(parts[0], LLVMDIEnumeratorMetadataKind)) {
    made.form = Form::integer;
  } else if (size > 0) {
    read_record(node, made);
  }
  return &made;
}

void DebugInfo::read_array(Node node, Type& array) {
  array.form = Form::array;
  array.element = type(base_type(node));
  const std::vector<Node> dimensions = tuples(node);
  for (std::size_t inner = dimensions.size() - 1; inner > 0; --inner) {
    LLVMValueRef length = LLVMGetOperand(LLVMMetadataAsValue(context_, dimensions[inner]), 0);
    const std::uint64_t known_length = length && LLVMIsAConstantInt(length) ? LLVMConstIntGetZExtValue(length) : 0;
    const auto size = static_cast<std::uint32_t>(known_length * array.element->size);
    array.element = &types_.emplace_back(Type{.form = Form::array, .size = size, .element = array.element});
  }
}

void DebugInfo::read_record(Node node, Type& record) {
  record.is_library = !is_users_file(name_of_file(operands(node)[0]));
  record.form = record.is_library ? form_of_library_class(record.name) : Form::record;
  std::uint64_t fields_end = 0;
  for (Node part : tuples(node)) {
    if (is(part, LLVMDITemplateTypeParameterMetadataKind) && record.element == nullptr) {
      record.element = type(operands(part)[1]);
    }
    if (record.form != Form::record || !is(part, LLVMDIDerivedTypeMetadataKind)) continue;
    const LLVMDIFlags flags = LLVMDITypeGetFlags(part);
    if ((flags & (LLVMDIFlagStaticMember | LLVMDIFlagArtificial)) != 0) continue;
    const std::uint64_t offset = LLVMDITypeGetOffsetInBits(part);
    if ((flags & LLVMDIFlagBitField) != 0 || (offset < fields_end && !record.is_library)) record.form = Form::packed;
    fields_end = offset + LLVMDITypeGetSizeInBits(part);
    record.members.push_back({name_of_type(part), static_cast<std::uint32_t>(offset / 8), type(base_type(part))});
  }
}

void DebugInfo::locate(Function& function) const {
  Node subprogram = LLVMGetSubprogram(function.original);
  if (subprogram == nullptr || !function.has_body) return;
  const std::string file = name_of_file(LLVMDIScopeGetFile(subprogram));
  function.line = static_cast<int>(LLVMDISubprogramGetLine(subprogram));
  function.is_users = is_users_file(file);
  if (function.is_users && file != "<stdin>" && file != "-") function.header = file;
}

void DebugInfo::read_signature(const Function& function, Body& body) {
  const std::vector<Node> parts = signature(LLVMGetSubprogram(function.original));
  body.result_type = type(parts.empty() ? nullptr : parts[0]);
  if (!parts.empty()) body.parameter_variables = std::count_if(parts.begin() + 1, parts.end(), is_type);
}

std::optional<Variable> DebugInfo::users_global(LLVMValueRef global) {
  std::optional<Variable> found;
  std::size_t count = 0;
  LLVMValueMetadataEntry* entries = LLVMGlobalCopyAllMetadata(global, &count);
  for (unsigned index = 0; index < count; ++index) {
    Node entry = LLVMValueMetadataEntriesGetMetadata(entries, index);
    if (!is(entry, LLVMDIGlobalVariableExpressionMetadataKind)) continue;
    Node node = LLVMDIGlobalVariableExpressionGetVariable(entry);
    if (is_users_file(name_of_file(LLVMDIVariableGetFile(node)))) found = variable(node);
  }
  LLVMDisposeValueMetadataEntries(entries);
  return found;
}

std::vector<Declaration> DebugInfo::declarations_at(LLVMValueRef instruction) {
  std::vector<Declaration> found;
#if LLVM_VERSION_MAJOR >= 22
  for (LLVMDbgRecordRef record = LLVMGetFirstDbgRecord(instruction); record; record = LLVMGetNextDbgRecord(record)) {
    if (LLVMDbgRecordGetKind(record) != LLVMDbgRecordDeclare) continue;
    if (LLVMDILocationGetInlinedAt(LLVMDbgRecordGetDebugLoc(record)) != nullptr) continue;
    found.push_back({LLVMDbgVariableRecordGetValue(record, 0), variable(LLVMDbgVariableRecordGetVariable(record))});
  }
#elif LLVM_VERSION_MAJOR == 21
  // This version has lost the intrinsics, and its C API cannot yet read the records that replace them.
  for (llvm::DbgVariableRecord& record :
       llvm::filterDbgVars(llvm::unwrap<llvm::Instruction>(instruction)->getDbgRecordRange())) {
    if (!record.isDbgDeclare() || record.getDebugLoc().getInlinedAt() != nullptr) continue;
    found.push_back({llvm::wrap(record.getVariableLocationOp(0)), variable(llvm::wrap(record.getVariable()))});
  }
#else
  if (LLVMIsADbgDeclareInst(instruction) && !LLVMDILocationGetInlinedAt(LLVMInstructionGetDebugLoc(instruction))) {
    LLVMValueRef address = LLVMGetOperand(instruction, 0);
    if (LLVMGetMDNodeNumOperands(address) != 1) return found;
    found.push_back({LLVMGetOperand(address, 0), variable(LLVMValueAsMetadata(LLVMGetOperand(instruction, 1)))});
  }
#endif
  return found;
}

}  // namespace shuffleproof::c
