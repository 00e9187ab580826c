#include "cli/invocation.hpp"

namespace shuffleproof {

Source source_of(const Invocation& invocation, const ShuffleArgument& argument) {
  ShuffleOptions options = invocation.shuffle_options;
  if (argument.run) {
    for (const auto& [name, value] : argument.run->values) options.parameters[name] = value;
  }
  if (!argument.program) return load_source(argument.name, options);
  return {argument.name, Language::program, *argument.program, options};
}

std::unique_ptr<Shuffle> open_argument(const Invocation& invocation, const ShuffleArgument& argument) {
  return open_shuffle(source_of(invocation, argument), invocation.resources.memory_bytes);
}

}  // namespace shuffleproof
