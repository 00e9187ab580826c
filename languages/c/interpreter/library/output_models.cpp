// Printing: to a stream, where nothing is kept, and into an array.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>

#include "languages/c/interpreter/library/models.hpp"

namespace shuffleproof::c {
namespace {

// Nothing is printed, and so nothing needs to be known; but what is printed must have been set.
Modelled print(Call& call) {
  for (const Value argument : call.arguments) {
    if (argument.kind == Kind::unset) call.memory.number(argument);
  }
  const auto is_computed = [](Operand argument) { return argument >= 0; };
  const std::vector<Operand>& operands = call.instruction.arguments;
  const bool takes_stream = call.callee.name.starts_with("std::") && !operands.empty();
  const bool has_value = std::any_of(operands.begin() + takes_stream, operands.end(), is_computed);
  Context& context = call.memory.context;
  context.printed = std::max(context.printed, has_value ? Printed::values : Printed::fixed_text);
  return Opaque{Unknown::input}.value();
}

template <std::size_t format_index>
Modelled print_formatted(Call& call) {
  if (call[format_index].is_null()) return Value::number(UINT32_MAX);  // -1, as in glibc
  const std::string format = read_text(call.memory, call.address(format_index));
  for (std::size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
    at = std::min(format.find_first_not_of("0123456789.-+ #*$'IhlLqjzZt", at + 1), format.size());
    if (format[at] == 'n') call.memory.give_up("%n is not modelled");
  }
  return print(call);
}

bool writes_to_stream(const Function& function) {
  const std::string_view name = function.full_name;
  return name.starts_with("std::basic_ostream<char") || name.starts_with("std::ostream");
}

Modelled print_to_stream(Call& call) {
  Program& program = call.memory.context.unit.program;
  const bool takes_manipulator =
      call.callee.full_name.find("(*)(") != std::string::npos && call.callee.name.ends_with("ostream::operator<<");
  const ObjectId id = takes_manipulator ? call.address(1).object : 0;
  if (id >= first_global && program.global(id).is_function && program.function(id).is_users) {
    call.memory.give_up("a manipulator of the program's own is not modelled");
  }
  print(call);
  return call[0];
}

// One conversion of a format, such as "%-3ld".
struct Conversion {
  std::string text;
  char letter = '?';  // if it is not understood
  bool is_long = false;
  std::uint64_t precision = UINT64_MAX;
};

Conversion conversion_at(std::string_view format) {
  constexpr std::size_t most_digits = 3;
  std::string_view rest = format.substr(1);
  const auto take = [&](std::string_view symbols) {
    const std::string_view taken = rest.substr(0, rest.find_first_not_of(symbols));
    rest.remove_prefix(taken.size());
    return taken;
  };
  take("-+ #0");
  const std::string_view width = take("0123456789");
  const std::string_view point = take(".");
  const std::string_view precision = take("0123456789");
  const std::string_view length = take("hlzjt");
  Conversion conversion{std::string(format.substr(0, format.size() - rest.size() + 1))};
  const bool is_length = length.size() < 2 || length == "hh" || length == "ll";
  if (rest.empty() || width.size() > most_digits || point.size() > 1 || precision.size() > most_digits || !is_length)
    return conversion;
  conversion.letter = rest[0];
  conversion.is_long = !length.empty() && length[0] != 'h';
  if (!point.empty()) conversion.precision = std::stoul("0" + std::string(precision));
  return conversion;
}

// This machine's own library does the work.
template <class Argument>
std::string printed(const Conversion& conversion, Argument argument) {
  std::string text(std::snprintf(nullptr, 0, conversion.text.c_str(), argument), '\0');
  std::snprintf(text.data(), text.size() + 1, conversion.text.c_str(), argument);
  return text;
}

// The bytes that a %s has read.
struct Reading {
  Address start;
  std::int64_t size = 0;
};

std::string converted(Call& call, const Conversion& conversion, std::size_t argument, std::vector<Reading>& readings) {
  const auto is_one_of = [&](std::string_view letters) { return letters.find(conversion.letter) != std::string::npos; };
  const unsigned width = argument < call.arguments.size() ? call.instruction.argument_widths[argument] : 0;
  if (is_one_of("s") && !conversion.is_long) {
    const std::string text = read_text(call.memory, call.address(argument), conversion.precision);
    readings.push_back({call.address(argument), std::ssize(text) + (text.size() < conversion.precision)});
    return printed(conversion, text.c_str());
  }
  if (is_one_of("diouxXc") && !conversion.is_long) return printed(conversion, static_cast<int>(call.number(argument)));
  if (is_one_of("diouxX") && width == 64) return printed(conversion, call.number(argument));
  call.memory.give_up(
      fmt::format("'{}' is not modelled in {}, or does not fit its argument", conversion.text, call.callee.name));
}

std::string formatted(Call& call, std::size_t next, std::vector<Reading>& readings) {
  const std::string format = read_text(call.memory, call.address(next++));
  std::string text;
  for (std::string_view rest = format; !rest.empty();) {
    if (rest[0] != '%' || rest.starts_with("%%")) {
      text += rest[0];
      rest.remove_prefix(rest[0] == '%' ? 2 : 1);
    } else {
      const Conversion conversion = conversion_at(rest);
      text += converted(call, conversion, next++, readings);
      rest.remove_prefix(conversion.text.size());
    }
  }
  return text;
}

Modelled print_to_text(Call& call) {
  const bool is_bounded = call.callee.name == "snprintf";
  const std::uint64_t room = is_bounded ? call.number(1) : UINT64_MAX;
  std::vector<Reading> readings;
  const std::string text = formatted(call, is_bounded ? 2 : 1, readings);
  if (room == 0) return Value::number(text.size());
  const std::string kept = text.substr(0, room - 1);
  const Address target = call.address(0);
  for (const Reading& reading : readings) {
    const std::int64_t distance = reading.start.offset - target.offset;
    if (target.in_object_of(reading.start) && -reading.size < distance && distance <= std::ssize(kept))
      call.memory.fail(FaultKind::other, call.callee.name + " is given ranges that overlap",
                       "print into another array");
  }
  write_text(call.memory, target, kept);
  return Value::number(text.size());
}

constexpr auto output_rows = std::to_array<Model>({
    {"puts|putchar|putc|fputc|fputs|fwrite|fflush|perror|vprintf|vfprintf|system", print},
    {"printf", print_formatted<0>},
    {"fprintf", print_formatted<1>},
    {"sprintf|snprintf", print_to_text},
    {"std::operator<<|std::endl|std::flush|std::__ostream_insert|std::ostream::operator<<|std::ostream::put|"
     "std::ostream::write|std::ostream::flush|std::basic_ostream::operator<<|std::basic_ostream::put|"
     "std::basic_ostream::write|std::basic_ostream::flush",
     print_to_stream, false, writes_to_stream},
});

}  // namespace

std::span<const Model> output_models() { return output_rows; }

}  // namespace shuffleproof::c
