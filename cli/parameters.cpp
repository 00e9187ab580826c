#include "cli/parameters.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "cli/option_values.hpp"
#include "languages/table.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

using ParameterNames = std::set<std::string>;

// None if they cannot be listed: the front end then refuses a name that it lacks, or the command reports the input.
std::optional<ParameterNames> parameters_of(const Invocation& invocation, const ShuffleArgument& argument) {
  std::optional<ParameterNames> names;
  on_the_side([&] {
    const Source source = source_of(invocation, argument);
    const auto list = front_end_of(source.language).parameters;
    if (list == nullptr) return;
    const std::vector<std::string> listed = list(source);
    names.emplace(listed.begin(), listed.end());
  });
  return names;
}

std::vector<RunOfRange> runs_of(const Invocation& invocation, const std::string& shuffle,
                                const std::optional<ParameterNames>& known) {
  std::vector<RunOfRange> runs{{shuffle}};
  for (const auto& [name, range] : invocation.ranges) {
    if (known && !known->contains(in_lower_case(name))) continue;
    if ((range.last - range.first + 1) * runs.size() > limits::runs_of_ranges) {
      throw Undecided(
          fmt::format("the ranges of --set ask for more than the limit of {}", counted(limits::runs_of_ranges, "run")),
          "give shorter ones");
    }
    for (RunOfRange& run : std::exchange(runs, {})) {
      for (mpz_class value = range.first; value <= range.last; ++value) {
        run.values[name] = value;
        runs.push_back(run);
      }
    }
  }
  return runs;
}

}  // namespace

void read_parameter(std::string_view text, Invocation& invocation) {
  std::string setting(text);
  std::erase(setting, ' ');
  const std::size_t equals = setting.find('=');
  const auto number_in = [&](const std::string& digits) {
    mpz_class number;
    if (equals == 0 || equals == std::string::npos || number.set_str(digits, 10) != 0) {
      refuse_value("--set", text, "this sets nothing",
                   "give a name and a whole number, as in --set k=5, or a range, as in --set k=1..10");
    }
    return number;
  };
  const std::string name = setting.substr(0, equals);
  const std::string value = setting.substr(equals + 1);
  const std::size_t dots = value.find("..");
  const mpz_class first = number_in(value.substr(0, dots));
  invocation.shuffle_options.parameters[name] = first;
  invocation.ranges.erase(name);
  if (dots == std::string::npos) return;
  const mpz_class last = number_in(value.substr(dots + 2));
  if (last < first)
    refuse_value("--set", text, "the range is empty", fmt::format("write {}..{}", last.get_str(), first.get_str()));
  invocation.ranges[name] = {first, last};
}

void check_parameters(const Invocation& invocation) {
  if (invocation.shuffle_options.parameters.empty() || invocation.shuffles.empty()) return;
  ParameterNames known;
  for (const ShuffleArgument& argument : invocation.shuffles) {
    const std::optional<ParameterNames> names = parameters_of(invocation, argument);
    if (!names) return;
    known.insert(names->begin(), names->end());
  }
  for (const auto& [name, value] : invocation.shuffle_options.parameters) {
    if (known.contains(in_lower_case(name))) continue;
    refuse_value("--set", name, "there is no such parameter",
                 known.empty() ? fmt::format("a program declares one with `param {} = ...`", printable(name))
                               : fmt::format("the parameters are: {}", fmt::join(known, ", ")));
  }
}

std::vector<RunOfRange> runs_of(const Invocation& invocation) { return runs_of(invocation, "", std::nullopt); }

void expand_ranges(Invocation& invocation) {
  if (invocation.ranges.empty()) return;
  for (ShuffleArgument& argument : std::exchange(invocation.shuffles, {})) {
    for (RunOfRange& run : runs_of(invocation, argument.name, parameters_of(invocation, argument))) {
      if (!run.values.empty()) argument.run = std::move(run);
      invocation.shuffles.push_back(argument);
    }
  }
}

}  // namespace shuffleproof
