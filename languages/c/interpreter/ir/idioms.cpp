#include "languages/c/interpreter/ir/idioms.hpp"

namespace shuffleproof::c {
namespace {

LLVMValueRef user_of(LLVMValueRef value) {
  LLVMUseRef use = value == nullptr ? nullptr : LLVMGetFirstUse(value);
  return use == nullptr ? nullptr : LLVMGetUser(use);
}

// A bit field is written by loading its word, clearing its bits and setting them.
bool is_for_writing_bit_field(LLVMValueRef load) {
  LLVMValueRef second_step = user_of(user_of(load));
  return llvm_name(load).starts_with("bf.load") && second_step != nullptr &&
         llvm_name(second_step).starts_with("bf.set");
}

}  // namespace

LLVMValueRef object_behind(LLVMValueRef declared) {
  const std::string_view name = llvm_name(declared);
  if (name != "result.ptr" && !name.ends_with(".indirect_addr")) return declared;
  for (LLVMUseRef use = LLVMGetFirstUse(declared); use; use = LLVMGetNextUse(use)) {
    if (LLVMIsAStoreInst(LLVMGetUser(use))) return LLVMGetOperand(LLVMGetUser(use), 0);
  }
  return declared;
}

std::uint64_t array_of_global_struct(const Program::Reader& reader, LLVMValueRef element_pointer) {
  LLVMTypeRef type = LLVMGetGEPSourceElementType(element_pointer);
  LLVMValueRef base = LLVMGetOperand(element_pointer, 0);
  while (LLVMIsAConstantExpr(base)) base = LLVMGetOperand(base, 0);
  const bool is_field = is_array(type) && LLVMIsNull(LLVMGetOperand(element_pointer, 1)) &&
                        LLVMIsAGlobalVariable(base) && is_declared_struct(LLVMGlobalGetValueType(base));
  return is_field ? reader.size_of(type) : 0;
}

UnsetBytes treatment_of_unset_bytes(const Program::Reader& reader, const Function& function, LLVMValueRef load) {
  if (is_for_writing_bit_field(load)) return UnsetBytes::zeroed;
  // C lets the bytes of anything be copied one by one, padding and all.
  if (!function.is_users || reader.size_of(LLVMTypeOf(load)) == 1) return UnsetBytes::carried;
  return LLVMIsAStoreInst(user_of(load)) ? UnsetBytes::refused : UnsetBytes::carried;
}

bool chooses_paired_draws(const Function& function, Operation operation) {
  return operation.op == Op::udiv && !function.is_users && function.name == "std::shuffle";
}

}  // namespace shuffleproof::c
