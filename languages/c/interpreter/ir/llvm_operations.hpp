// Names LLVM's arithmetic instructions in the interpreter's own terms.
#pragma once

#include <llvm-c/Types.h>

#include <optional>

#include "languages/common/operation.hpp"

namespace shuffleproof::c {

// None unless it is arithmetic, a comparison or a conversion. A width is 0 for a type that is not modelled.
std::optional<native::Operation> operation_of(LLVMValueRef instruction);

}  // namespace shuffleproof::c
