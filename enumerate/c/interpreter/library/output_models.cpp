// Printing: to a stream, where nothing is kept, and into an array.
#include <fmt/core.h>
#include <fmt/printf.h>

#include <algorithm>
#include <array>

#include "enumerate/c/interpreter/library/models.hpp"

namespace shuffleproof::c {
namespace {

// Nothing is printed, and so nothing needs to be known; but what is printed must have been set.
Modelled print(Call& call) {
  for (const Value argument : call.arguments) {
    if (argument.kind == Kind::unset) call.memory.number(argument);
  }
  ++call.memory.context.outputs;
  return Opaque{Unknown::input}.value();
}

template <std::size_t format_index>
Modelled print_formatted(Call& call) {
  const std::string format = read_text(call.memory, call.address(format_index));
  for (std::size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
    at = std::min(format.find_first_not_of("0123456789.-+ #*$hljzt", at + 1), format.size());
    if (format[at] == 'n') call.memory.give_up("%n is not modelled");
  }
  return print(call);
}

bool writes_to_stream(const Function& function) {
  const std::string_view name = function.full_name;
  return name.starts_with("std::basic_ostream<char") || name.starts_with("std::ostream");
}

// Any stream other than the standard ones has a constructor, which is not modelled.
Modelled print_to_stream(Call& call) {
  print(call);
  return call[0];
}

std::string formatted(Call& call, std::size_t next) {
  constexpr std::size_t longest_conversion = 6;
  const std::string format = read_text(call.memory, call.address(next++));
  std::string text;
  for (std::size_t at = 0; at < format.size(); ++at) {
    if (format[at] != '%' || format[at + 1] == '%') {
      text += format[at];
      at += format[at] == '%';
      continue;
    }
    const std::size_t end = std::min(format.find_first_not_of("0123456789.-+ #lz", at + 1), format.size());
    const std::string conversion = format.substr(at, end + 1 - at);
    const char letter = conversion.size() > longest_conversion ? '?' : format[end];
    if (letter == 's') {
      text += fmt::sprintf(conversion, read_text(call.memory, call.address(next++)));
    } else if (letter == 'd' || letter == 'i' || letter == 'c' || letter == 'u' || letter == 'x' || letter == 'X') {
      const std::int64_t number = call.signed_number(next++);
      text += conversion.find_first_of("lz") == std::string::npos ? fmt::sprintf(conversion, static_cast<int>(number))
                                                                  : fmt::sprintf(conversion, number);
    } else {
      call.memory.give_up(fmt::format("'{}' is not modelled in {}", conversion, call.callee.name));
    }
    at = end;
  }
  return text;
}

Modelled print_to_text(Call& call) {
  const bool is_bounded = call.callee.name == "snprintf";
  const std::uint64_t room = is_bounded ? call.number(1) : UINT64_MAX;
  const std::string text = formatted(call, is_bounded ? 2 : 1);
  if (room > 0) write_text(call.memory, call.address(0), text.substr(0, room - 1));
  return Value::number(text.size());
}

constexpr auto models = std::to_array<Model>({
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

std::span<const Model> output_models() { return models; }

}  // namespace shuffleproof::c
