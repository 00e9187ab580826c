// Enters a function that the program is not seen to call. Its object comes from its own constructor, and every
// argument that has no default is unknown.
#pragma once

#include <map>

#include "languages/scripted/call/loaded_program.hpp"

namespace shuffleproof::scripted {

// Leaves the interpreter at the start of the function. `given` has values for parameters, by name.
// False if the function cannot be got at.
bool make_up_call(LoadedProgram& loaded, Interpreter& interpreter, FunctionId function,
                  const std::map<Symbol, Value>& given);

// Whether other code than this function's gives a variable or field of this name a value.
bool is_assigned_elsewhere(const Program& program, const Function& function, Symbol name);

}  // namespace shuffleproof::scripted
