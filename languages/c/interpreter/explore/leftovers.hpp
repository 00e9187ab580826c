// Sets up a call in what an earlier one has left behind.
#pragma once

#include <optional>
#include <vector>

#include "languages/c/interpreter/run/state.hpp"

namespace shuffleproof::c {

// The entry again. Generators, and whatever can be reached from the kept objects, are as the call has left them; the
// rest is as a caller would bring it anew. None if the call has given the place of the one to the other.
std::optional<State> called_again(State after, const State& entry, const std::vector<ObjectId>& kept);

// Null for an object that has been freed, or a global that was never written.
const Object* object_in(const State& state, ObjectId id);

}  // namespace shuffleproof::c
