// An object on the heap has no type, so a state would have to keep all of it for the sake of one field. The pointers
// that a call is given say what type it has.
#pragma once

#include "languages/c/interpreter/deck/variables.hpp"

namespace shuffleproof::c {

// Marks the fields of each struct that a parameter points to, and the links of each list. The call is at its start.
void mark_heap_fields(Memory& memory, const Variables& variables);

}  // namespace shuffleproof::c
