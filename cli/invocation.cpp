#include "cli/invocation.hpp"

#include <fmt/format.h>

#include <set>

#include "cli/option_values.hpp"
#include "languages/table.hpp"

namespace shuffleproof {

Source source_of(const Invocation& invocation, const ShuffleArgument& argument) {
  if (!argument.program) return load_source(argument.name, invocation.shuffle_options);
  return {argument.name, Language::program, *argument.program, invocation.shuffle_options};
}

std::unique_ptr<Shuffle> open_argument(const Invocation& invocation, const ShuffleArgument& argument) {
  return open_shuffle(source_of(invocation, argument), invocation.resources.memory_bytes);
}

void check_parameters(const Invocation& invocation) {
  if (invocation.shuffle_options.parameters.empty()) return;
  std::set<std::string> known;
  for (const ShuffleArgument& argument : invocation.shuffles) {
    try {
      const Source source = source_of(invocation, argument);
      const auto parameters_of = front_end_of(source.language).parameters;
      if (parameters_of == nullptr) return;  // its front end will refuse a name that it does not know
      for (const std::string& name : parameters_of(source)) known.insert(name);
    } catch (const std::runtime_error&) {
      return;  // the command will report this input, and it may well have the parameter
    }
  }
  for (const auto& [name, value] : invocation.shuffle_options.parameters) {
    if (known.contains(in_lower_case(name))) continue;
    refuse_value("--set", name, "there is no such parameter",
                 known.empty() ? fmt::format("a program declares one with `param {} = ...`", name)
                               : fmt::format("the parameters are: {}", fmt::join(known, ", ")));
  }
}

}  // namespace shuffleproof
