#include "cli/option_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <optional>

#include "languages/table.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/limits.hpp"
#include "support/unicode.hpp"

namespace shuffleproof {
namespace {

template <class Number>
std::optional<Number> number_in(std::string_view text) {
  Number number{};
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && stop == text.end() ? std::optional(number) : std::nullopt;
}

std::optional<Format> format_named(std::string_view name) {
  constexpr std::array<std::string_view, format_names.size()> short_names{"txt", "csv", "json",       "md", "tex",
                                                                          "svg", "htm", "gradescope", "xml"};
  const std::string lower = in_lower_case(name);
  for (std::size_t k = 0; k < format_names.size(); ++k) {
    if (lower == format_names[k] || lower == short_names[k]) return static_cast<Format>(k);
  }
  return std::nullopt;
}

}  // namespace

void refuse_value(std::string_view option, std::string_view text, std::string cause, std::string remedy) {
  throw InputError(
      Problem{.source = fmt::format("{} {}", option, text), .cause = std::move(cause), .remedy = std::move(remedy)});
}

std::uint64_t read_whole_number(std::string_view option, std::string_view text, std::uint64_t least,
                                std::uint64_t most) {
  const std::optional<std::uint64_t> number = number_in<std::uint64_t>(text);
  if (number && *number >= least && *number <= most) return *number;
  refuse_value(
      option, text, "this is not allowed",
      fmt::format("give a whole number from {} to {}", least, most == UINT64_MAX ? "2^64 - 1" : std::to_string(most)));
}

std::vector<std::int64_t> read_list(std::string_view option, std::string_view text) {
  std::vector<std::int64_t> numbers;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view item = rest.substr(0, rest.find_first_of(", "));
    rest.remove_prefix(std::min(rest.size(), item.size() + 1));
    if (item.empty()) continue;
    const std::optional<std::int64_t> number = number_in<std::int64_t>(item);
    if (!number) {
      refuse_value(option, text, fmt::format("'{}' is not a whole number", printable(item)),
                   "write a list such as 2,1,3");
    }
    numbers.push_back(*number);
  }
  return numbers;
}

std::int64_t read_take(std::string_view text) {
  const bool from_back = text.starts_with('-');
  const auto count = static_cast<std::int64_t>(read_whole_number("--take", text.substr(from_back), 1, limits::cards));
  return from_back ? -count : count;
}

Goal read_goal(std::string_view text) {
  for (std::size_t index = 0; index < goal_names.size(); ++index) {
    if (in_lower_case(text) == goal_names[index]) return static_cast<Goal>(index);
  }
  refuse_value("--goal", text, "there is no such goal", "give order, set, derangement or cycle");
}

double read_seconds(std::string_view text) {
  constexpr double longest = 1e9;
  const std::string whole(text);
  char* stop = nullptr;
  const double seconds = std::strtod(whole.c_str(), &stop);  // libc++ has no from_chars for a double
  if (*stop == '\0' && seconds > 0) return std::min(seconds, longest);
  refuse_value("--timeout", text, "this is not a time", "give a number of seconds above 0, such as 10 or 0.5");
}

Format choose_format(std::string_view command, std::span<const Format> offered, std::string_view name,
                     std::string_view output_path) {
  const std::string extension = extension_of(output_path);
  if (name.empty()) {
    // `show` writes a program, which is at home in a program's file.
    if (extension.empty() || (command == "show" && role_of(output_path) == FileRole::program)) return offered.front();
    name = std::string_view(extension).substr(1);
    if (!format_named(name)) {
      refuse_value("-o", output_path, "no format has this extension",
                   "change it, or give --format with one of " + names_of(offered));
    }
  }
  const std::optional<Format> format = format_named(name);
  if (format && std::ranges::count(offered, *format) > 0) return *format;
  throw InputError(fmt::format("{} has no format '{}'", command, printable(name)), "it has " + names_of(offered));
}

std::string names_of(std::span<const Format> formats) {
  std::string names;
  for (const Format format : formats)
    names.append(names.empty() ? "" : ", ").append(format_names[static_cast<std::size_t>(format)]);
  return names;
}

}  // namespace shuffleproof
