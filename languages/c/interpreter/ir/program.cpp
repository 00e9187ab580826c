#include "languages/c/interpreter/ir/program.hpp"

#include <fmt/core.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>
#include <llvm/Config/llvm-config.h>

#include <algorithm>
#include <map>
#include <span>
#include <unordered_set>

#include "languages/c/interpreter/ir/names.hpp"
#include "languages/c/interpreter/ir/reader.hpp"
#include "languages/c/interpreter/ir/sequencing.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

enum class Bodies : std::uint8_t { read, skipped };

LLVMModuleRef parse_module(LLVMContextRef context, std::string_view bitcode, Bodies bodies = Bodies::read) {
  // Without a handler, LLVM ends the process at the first error.
  LLVMContextSetDiagnosticHandler(
      context, [](LLVMDiagnosticInfoRef, void*) {}, nullptr);
  LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRange(bitcode.data(), bitcode.size(), "", 0);
  LLVMModuleRef module = nullptr;
  const bool failed = bodies == Bodies::read ? LLVMParseBitcodeInContext2(context, buffer, &module)
                                             : LLVMGetBitcodeModuleInContext2(context, buffer, &module);
  if (bodies == Bodies::read) LLVMDisposeMemoryBuffer(buffer);  // or else the module owns it
  if (failed)
    throw Undecided(Problem{.cause = "clang's output cannot be read",
                            .remedy = "build shuffleproof again with the clang now installed"});
  return module;
}

LLVMModuleRef add_symbols(Program::Reader& reader, LLVMModuleRef module) {
#if LLVM_VERSION_MAJOR >= 19 && LLVM_VERSION_MAJOR <= 20
  LLVMSetIsNewDbgInfoFormat(module, 0);
#endif
  const auto add = [&](LLVMValueRef symbol) {
    reader.ids[symbol] = first_global + static_cast<ObjectId>(reader.symbols.size());
    reader.symbols.push_back({symbol});
  };
  for (LLVMValueRef each = LLVMGetFirstGlobal(module); each; each = LLVMGetNextGlobal(each)) add(each);
  for (LLVMValueRef each = LLVMGetFirstFunction(module); each; each = LLVMGetNextFunction(each)) add(each);
  return module;
}

// The few objects of the library that code reads.
void define_external(std::string_view name, ObjectId id, Global& global) {
  const Cell zero{.kind = Kind::number};
  if (name == "_ZSt4cout" || name == "_ZSt4cerr" || name == "_ZSt4clog" || name == "_ZSt3cin") {
    // A stream finds its base class through a table, which here is a stretch of its own zeros.
    constexpr std::int32_t table_offset = 64;
    global.initial.assign(2 * table_offset, zero);
    spread(Address{id, table_offset}.value(), global.initial.data(), pointer_size);
  } else if (name == "stdout" || name == "stderr" || name == "stdin") {
    global.initial.resize(pointer_size);
    spread(Address{id}.value(), global.initial.data(), pointer_size);
  } else if (name == "__libc_single_threaded") {
    global.initial = {Cell{.kind = Kind::number, .byte = 1}};
  }
  if (!global.initial.empty()) global.presence = Presence::held;
}

bool is_address_taken(LLVMValueRef function) {
  for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    const bool is_call = LLVMIsACallInst(user) || LLVMIsAInvokeInst(user);
    if (is_call ? LLVMGetCalledValue(user) != function : stripped(user) != function || is_address_taken(user))
      return true;
  }
  return false;
}

std::string printed(LLVMValueRef value) {
  const std::unique_ptr<char, void (*)(char*)> text(LLVMPrintValueToString(value), LLVMDisposeMessage);
  return text.get();
}

}  // namespace

Symbols symbols_of(std::string_view bitcode) {
  const Program::Reader reader;
  LLVMModuleRef module = parse_module(reader.context, bitcode, Bodies::skipped);
  Symbols symbols;
  const auto add = [&](LLVMValueRef symbol) {
    const LLVMLinkage linkage = LLVMGetLinkage(symbol);
    if (LLVMIsDeclaration(symbol)) {
      symbols.needed.emplace(llvm_name(symbol));
    } else if (linkage != LLVMInternalLinkage && linkage != LLVMPrivateLinkage) {
      symbols.defined.emplace(llvm_name(symbol));
      if (linkage == LLVMExternalLinkage) symbols.exclusive.emplace(llvm_name(symbol));
    }
  };
  for (LLVMValueRef each = LLVMGetFirstGlobal(module); each; each = LLVMGetNextGlobal(each)) add(each);
  for (LLVMValueRef each = LLVMGetFirstFunction(module); each; each = LLVMGetNextFunction(each)) add(each);
  // A constructor has two names.
  for (LLVMValueRef each = LLVMGetFirstGlobalAlias(module); each; each = LLVMGetNextGlobalAlias(each)) add(each);
  return symbols;
}

Program::Program(const std::vector<Translation>& sources)
    : reader_(std::make_unique<Reader>()),
      own_file_(sources[0].files[0].name),
      is_cpp_(std::ranges::count(sources, Language::c, &Translation::language) == 0) {
  LLVMModuleRef module = parse_module(reader_->context, sources[0].bitcode);
  for (const Translation& other : std::span(sources).subspan(1)) {
    if (LLVMLinkModules2(module, parse_module(reader_->context, other.bitcode)))
      throw Undecided(Problem{.source = other.files[0].name, .cause = "it cannot be linked with the other sources"});
  }
  reader_->module = add_symbols(*reader_, module);
  reader_->layout = LLVMGetModuleDataLayout(reader_->module);
  if (LLVMPointerSize(reader_->layout) != pointer_size || LLVMByteOrder(reader_->layout) != LLVMLittleEndian) {
    throw Undecided("C and C++ can be checked only on a little-endian machine of 64 bits");
  }
}

Program::~Program() = default;

const Global& Program::global(ObjectId id) {
  Reader::Symbol& symbol = reader_->symbols[id - first_global];
  if (symbol.global) return *symbol.global;
  Global global{.is_function = LLVMIsAFunction(symbol.original) != nullptr};
  const std::string name(llvm_name(symbol.original));
  global.site.name = fmt::format("'{}'", plain_name(demangled(name)));
  if (!global.is_function && LLVMIsDeclaration(symbol.original)) {
    define_external(name, id, global);
  } else if (!global.is_function &&
             reader_->size_of(LLVMGlobalGetValueType(symbol.original)) > limits::c_object_bytes) {
    global.presence = Presence::too_large;
  } else if (!global.is_function) {
    LLVMTypeRef type = LLVMGlobalGetValueType(symbol.original);
    global.variable = reader_->debug_info.users_global(symbol.original).value_or(Variable{});
    global.site = reader_->site(global.variable.name, type);
    global.is_constant = LLVMIsGlobalConstant(symbol.original);
    if (global.variable.name.empty()) global.site.name = global.is_constant ? "a constant" : "a global";
    global.presence = Presence::held;
    const LLVMLinkage linkage = LLVMGetLinkage(symbol.original);
    global.is_visible_outside = linkage == LLVMExternalLinkage || linkage == LLVMCommonLinkage;
    global.initial.assign(reader_->size_of(type), {.kind = Kind::number, .part = Cell::blank});
    reader_->write_constant(LLVMGetInitializer(symbol.original), global.initial.data());
    if (global.site.is_engine) global.initial.resize(generator_size);
  }
  return *(symbol.global = std::make_unique<Global>(std::move(global)));
}

Function& Program::function(ObjectId id) {
  Reader::Symbol& symbol = reader_->symbols[id - first_global];
  if (symbol.function) return *symbol.function;
  Function& function = *(symbol.function = std::make_unique<Function>());
  function.original = symbol.original;
  function.id = id;
  function.full_name = demangled(std::string(llvm_name(symbol.original)));
  function.name = plain_name(function.full_name);
  function.has_body = !LLVMIsDeclaration(symbol.original);
  reader_->debug_info.locate(function);
  if (function.header == own_file_) function.header.clear();
  return function;
}

const Body& Program::body(Function& function) {
  if (function.body) return *function.body;
  Body& body = function.body.emplace(decode(*reader_, function));
  if (function.is_users) find_unordered_operands(*this, body, is_cpp_);
  return body;
}

Function* Program::callee_of(const Body& body, const Instruction& call) {
  if (call.a >= 0 || body.constants[~call.a].kind != Kind::pointer) return nullptr;
  const ObjectId id = body.constants[~call.a].ref;
  return global(id).is_function ? &function(id) : nullptr;
}

std::vector<Function*> Program::possible_writers(ObjectId global) {
  std::vector<Function*> found;
  for (std::vector<LLVMValueRef> addresses{reader_->symbols[global - first_global].original}; !addresses.empty();) {
    LLVMValueRef address = addresses.back();
    addresses.pop_back();
    for (LLVMUseRef use = LLVMGetFirstUse(address); use; use = LLVMGetNextUse(use)) {
      LLVMValueRef user = LLVMGetUser(use);
      if (LLVMIsAConstantExpr(user) || LLVMIsAGetElementPtrInst(user) || LLVMIsABitCastInst(user)) {
        addresses.push_back(user);
      } else if (LLVMIsAInstruction(user) && !LLVMIsALoadInst(user)) {
        found.push_back(&function(reader_->ids.at(LLVMGetBasicBlockParent(LLVMGetInstructionParent(user)))));
      }
    }
  }
  return found;
}

const Mentions& Program::mentions(Function& function) {
  if (const auto& known = reader_->symbols[function.id - first_global].mentions) return *known;
  Mentions found;
  std::unordered_set<LLVMValueRef> seen;
  std::vector<LLVMValueRef> pending;
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function.original); block;
       block = LLVMGetNextBasicBlock(block)) {
    for (LLVMValueRef each = LLVMGetFirstInstruction(block); each; each = LLVMGetNextInstruction(each)) {
      pending.push_back(each);
      const bool is_call = LLVMIsACallInst(each) || LLVMIsAInvokeInst(each);
      if (is_call && !LLVMIsAConstant(LLVMGetCalledValue(each))) found.calls_through_pointer = true;
    }
  }
  while (!pending.empty()) {
    LLVMValueRef user = pending.back();
    pending.pop_back();
    for (int index = 0; index < LLVMGetNumOperands(user); ++index) {
      LLVMValueRef operand = LLVMGetOperand(user, index);
      if (!LLVMIsAConstant(operand) || LLVMIsAConstantInt(operand) || !seen.insert(operand).second) continue;
      if (LLVMIsAFunction(operand)) {
        found.functions.push_back(&this->function(reader_->ids.at(operand)));
        continue;
      }
      if (LLVMIsAGlobalVariable(operand)) found.globals.push_back(reader_->ids.at(operand));
      pending.push_back(operand);
    }
  }
  return *(reader_->symbols[function.id - first_global].mentions = std::make_unique<Mentions>(std::move(found)));
}

std::vector<Function*> Program::users_functions() {
  std::vector<Function*> found;
  for (LLVMValueRef each = LLVMGetFirstFunction(reader_->module); each; each = LLVMGetNextFunction(each)) {
    Function located{.original = each, .has_body = !LLVMIsDeclaration(each)};
    reader_->debug_info.locate(located);
    const bool is_outlined = llvm_name(each).find("omp_outlined") != std::string::npos;
    if (located.is_users && located.line > 0 && !is_outlined) found.push_back(&function(reader_->ids.at(each)));
  }
  std::ranges::stable_sort(found, {}, &Function::line);
  return found;
}

std::vector<Function*> Program::initialisers() {
  std::multimap<std::uint64_t, Function*> by_priority;
  LLVMValueRef list = LLVMGetNamedGlobal(reader_->module, "llvm.global_ctors");
  for (int index = 0; list != nullptr && index < LLVMGetNumOperands(LLVMGetInitializer(list)); ++index) {
    LLVMValueRef entry = LLVMGetOperand(LLVMGetInitializer(list), index);
    by_priority.emplace(LLVMConstIntGetZExtValue(LLVMGetOperand(entry, 0)),
                        &function(reader_->ids.at(stripped(LLVMGetOperand(entry, 1)))));
  }
  std::vector<Function*> found;
  found.reserve(by_priority.size());
  for (const auto& [priority, initialiser] : by_priority) found.push_back(initialiser);
  return found;
}

Function* Program::find(const std::string& name) {
  LLVMValueRef found = LLVMGetNamedFunction(reader_->module, name.c_str());
  return found == nullptr ? nullptr : &function(reader_->ids.at(found));
}

Function* Program::defined_main() {
  Function* main = find("main");
  return main != nullptr && main->has_body ? main : nullptr;
}

Function* Program::from_runtime(const Function& declared) {
  if (reader_->runtime == nullptr)
    reader_->runtime = add_symbols(*reader_, parse_module(reader_->context, compile_runtime()));
  LLVMValueRef found = LLVMGetNamedFunction(reader_->runtime, std::string(llvm_name(declared.original)).c_str());
  return found == nullptr || LLVMIsDeclaration(found) ? nullptr : &function(reader_->ids.at(found));
}

std::vector<Function*> Program::pointed_to_functions() {
  std::vector<Function*> found;
  for (LLVMValueRef each = LLVMGetFirstFunction(reader_->module); each; each = LLVMGetNextFunction(each)) {
    if (is_address_taken(each)) found.push_back(&function(reader_->ids.at(each)));
  }
  return found;
}

// LLVMGetNSW came only with LLVM 18.
bool Program::is_signed(const Instruction& instruction) {
  const auto [entry, is_new] = reader_->signed_instructions.try_emplace(instruction.original);
  if (is_new) entry->second = printed(instruction.original).find(" nsw ") != std::string::npos;
  return entry->second;
}

bool Program::is_unused(const Instruction& instruction) { return LLVMGetFirstUse(instruction.original) == nullptr; }

bool Program::is_on_numbers(const Instruction& call) {
  const auto is_number = [](LLVMValueRef value) {
    return width_of(LLVMTypeOf(value)) > 1 && LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMPointerTypeKind;
  };
  for (unsigned index = 0; index < LLVMGetNumArgOperands(call.original); ++index) {
    if (!is_number(LLVMGetOperand(call.original, index))) return false;
  }
  return is_number(call.original) && !is_unused(call);
}

std::string Program::name_of(const Instruction& instruction) const {
  std::string text = printed(instruction.original);
  if (text.find("x86_fp80") != std::string::npos || text.find("fp128") != std::string::npos) return "long double";
  if (text.find("i128") != std::string::npos) return "an integer of 128 bits";
  if (text.find(" asm ") != std::string::npos) return "assembly code";
  const std::size_t equals = text.find(" = ");
  text.erase(0, equals == std::string::npos ? text.find_first_not_of(' ') : equals + 3);
  return fmt::format("this use of LLVM's '{}'", text.substr(0, text.find(' ')));
}

}  // namespace shuffleproof::c
