// What the parts that read LLVM's modules share.
#pragma once

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

#include <deque>
#include <memory>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "languages/c/interpreter/ir/debug_info.hpp"
#include "languages/c/interpreter/ir/program.hpp"

namespace shuffleproof::c {

struct Program::Reader {
  struct Symbol {
    LLVMValueRef original = nullptr;
    std::unique_ptr<Global> global;
    std::unique_ptr<Function> function;
    std::unique_ptr<Mentions> mentions;
  };

  Reader() = default;
  ~Reader() { LLVMContextDispose(context); }  // which owns the modules
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = nullptr;
  LLVMModuleRef runtime = nullptr;
  LLVMTargetDataRef layout = nullptr;
  DebugInfo debug_info{context, module};
  std::vector<Symbol> symbols;  // by id, from first_global
  std::unordered_map<LLVMValueRef, ObjectId> ids;
  std::unordered_map<LLVMValueRef, bool> signed_instructions;

  std::uint64_t size_of(LLVMTypeRef type) const { return LLVMABISizeOfType(layout, type); }

  // None for a constant that does not fit a register, or that is not understood.
  std::optional<Value> constant(LLVMValueRef original) const;
  void write_constant(LLVMValueRef original, Cell* cells) const;

  Site site(std::string_view name, LLVMTypeRef type) const;

  // One step of a getelementptr.
  struct Step {
    LLVMValueRef index = nullptr;  // null for a field, whose offset is then `bytes`
    std::uint64_t bytes = 0;
    std::uint64_t array_bytes = 0;  // if the step ends at an array within a struct
  };
  std::vector<Step> steps_of(LLVMValueRef element_pointer) const;
};

std::string_view llvm_name(LLVMValueRef value);

inline bool is_struct(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMStructTypeKind; }
inline bool is_array(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMArrayTypeKind; }

// A struct without a name is clang's way to write an array that ends in zeros.
inline bool is_declared_struct(LLVMTypeRef type) { return is_struct(type) && !LLVMIsLiteralStruct(type); }

// In bits, for an integer, a pointer, a float or a double; 0 for any other type.
std::uint8_t width_of(LLVMTypeRef type);

// What a constant stands for, behind casts and aliases.
LLVMValueRef stripped(LLVMValueRef value);

Body decode(Program::Reader& reader, const Function& function);

}  // namespace shuffleproof::c
