// What an instruction meant in the source, where only the habits of clang at -O0, or of libstdc++, show it.
#pragma once

#include "languages/c/interpreter/ir/reader.hpp"

namespace shuffleproof::c {

// An object that the caller holds, such as a vector passed by value, is declared through a slot that points to it.
LLVMValueRef object_behind(LLVMValueRef declared);

// The size of the array into which a getelementptr goes, if that is a field of a global struct, and else 0. The
// address of such a field is folded into a constant, so only the index shows that it is an array.
std::uint64_t array_of_global_struct(const Program::Reader& reader, LLVMValueRef element_pointer);

UnsetBytes treatment_of_unset_bytes(const Program::Reader& reader, const Function& function, LLVMValueRef load);

// std::shuffle divides to learn whether one draw can place two cards. A quotient of 0 sends it down its plain path,
// which has the same distribution and n draws of one card each.
bool chooses_paired_draws(const Function& function, Operation operation);

}  // namespace shuffleproof::c
