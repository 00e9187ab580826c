// Reading input. It succeeds, and gives a value that is not known unless the call record makes one up.
#include <fmt/core.h>

#include <array>
#include <cctype>

#include "languages/c/interpreter/library/models.hpp"
#include "languages/c/interpreter/run/arithmetic.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

// That there is more to read is made up too.
Value success(Memory& memory, std::uint64_t result) {
  return {result, memory.context.unit.number_of("the length of the input"), Kind::number};
}

// A small number is typed as its digit.
Value as_character(Value input) {
  if (input.kind == Kind::number && input.bits < 10) input.bits += '0';
  return input;
}

// A letter stands for itself, and a number for a word of so many letters.
std::string as_text(Memory& memory, Value input) {
  const std::uint64_t number = memory.number(input);
  if (std::isalpha(static_cast<unsigned char>(number)) != 0 && number > 'Z') return {static_cast<char>(number)};
  std::string text;
  while (text.size() < number) text += static_cast<char>('A' + text.size() % ('z' - 'A' + 1));
  return text;
}

void store_text(Memory& memory, Address target, std::uint64_t room, Value input) {
  if (input.kind == Kind::number) return write_text(memory, target, as_text(memory, input).substr(0, room - 1));
  memory.fill(target, room, {.kind = Kind::opaque, .ref = input.ref});
}

void store_real(Memory& memory, Address target, std::uint8_t width, Value input) {
  memory.store(target, compute(memory, {Op::sitofp, width, 64}, input, Value::number(0)), width / 8);
}

bool is_unknown_text(Call& call) {
  const Cell first = call.memory.read(call.address(0), 1)[0];
  return first.kind == Kind::opaque && Opaque::of(first.ref).reason == Unknown::given;
}

Modelled read_formatted(Call& call, std::size_t format_argument) {
  Memory& memory = call.memory;
  const std::string format = read_text(memory, call.address(format_argument));
  std::size_t read = 0;
  for (std::size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
    const std::size_t start = at + 1;
    at = std::min(format.find_first_not_of("*0123456789hlzjt", start), format.size());
    const std::string_view length = std::string_view(format).substr(start, at - start);
    if (format[at] == '%' || length.starts_with('*')) continue;
    const Value input = next_input(memory, read);
    const Address target = call.address(format_argument + ++read);
    const bool is_long = length.find_first_of("lzjt") != std::string::npos;
    if (format[at] == 's' || format[at] == '[') {
      store_text(memory, target, std::max<std::int64_t>(memory.room_at(target), 1), input);
    } else if (format[at] == 'c') {
      memory.store(target, as_character(input), 1);
    } else if (std::string_view("efg").find(format[at]) != std::string::npos) {
      store_real(memory, target, is_long ? 64 : 32, input);
    } else {
      memory.store(target, input, is_long ? 8 : length.ends_with("hh") ? 1 : length.ends_with('h') ? 2 : 4);
    }
  }
  return success(memory, read);
}

Modelled read_line(Call& call) {
  const Address target = call.address(0);
  const std::uint64_t room = std::max<std::int64_t>(call.memory.room_at(target), 1);
  store_text(call.memory, target, call.arguments.size() > 1 ? std::min(room, call.number(1)) : room,
             next_input(call.memory));
  call.memory.number(success(call.memory, 1));
  return call[0];
}

// operator>>, getline and get, by the type of what they read into.
Modelled read_from_stream(Call& call) {
  Memory& memory = call.memory;
  const Value input = next_input(memory);
  if (call.arguments.size() == 1) return as_character(input);
  const std::string_view name = call.callee.full_name;
  const auto reads = [&](std::string_view type) { return name.ends_with(fmt::format("{}&)", type)); };
  const Address target = call.address(1);
  if (name.find("basic_string<") != std::string::npos) {
    construct_string(memory, target, input.kind == Kind::number ? as_text(memory, input) : "");
    if (input.kind != Kind::number) memory.fill(target, string_size, {.kind = Kind::opaque, .ref = input.ref});
  } else if (reads("float") || reads("double")) {
    store_real(memory, target, reads("float") ? 32 : 64, input);
  } else if (reads("char") || reads("bool")) {
    memory.store(target, reads("char") ? as_character(input) : input, 1);
  } else if (reads("short") || reads("int") || reads("long")) {
    memory.store(target, input, reads("short") ? 2 : reads("int") ? 4 : 8);
  } else if (name.find("char*") != std::string::npos) {
    store_text(memory, target, std::max<std::int64_t>(memory.room_at(target), 1), input);
  } else {
    memory.give_up("this way to read input is not modelled");
  }
  return call[0];
}

bool reads_from_stream(const Function& function) {
  return function.full_name.starts_with("std::basic_istream<char") || function.full_name.starts_with("std::istream");
}

// The numbers in a text that is not known are not known either.
Modelled number_in_text(Call& call) { return is_unknown_text(call) ? Modelled(next_input(call.memory)) : std::nullopt; }

Modelled numbers_in_text(Call& call) { return is_unknown_text(call) ? read_formatted(call, 1) : std::nullopt; }

// Where a line that is not known is cut off makes no difference to what is known of it.
Modelled end_of_line(Call& call) {
  if (is_unknown_text(call)) return success(call.memory, call.memory.room_at(call.address(0)) - 1);
  const std::string text = read_text(call.memory, call.address(0));
  return Value::number(std::min(text.find_first_of(read_text(call.memory, call.address(1))), text.size()));
}

constexpr auto input_rows = std::to_array<Model>({
    {"getchar|getc|fgetc|getch|_getch", [](Call& call) -> Modelled { return as_character(next_input(call.memory)); }},
    {"scanf|__isoc99_scanf|__isoc23_scanf", [](Call& call) { return read_formatted(call, 0); }},
    {"sscanf|__isoc99_sscanf|__isoc23_sscanf", numbers_in_text},
    {"fgets|gets", read_line},
    {"std::istream::operator>>|std::operator>>|std::getline|std::istream::getline|std::istream::get", read_from_stream,
     false, reads_from_stream},
    {"std::istream::ignore", [](Call& call) -> Modelled { return call[0]; }},
    {"std::basic_ios::operator bool|std::basic_ios::good",
     [](Call& call) -> Modelled { return success(call.memory, 1); }},
    {"std::basic_ios::operator!|std::basic_ios::fail|std::basic_ios::eof",
     [](Call& call) -> Modelled { return success(call.memory, 0); }},
    {"strcspn", end_of_line},
    {"atoi|atol|atoll|std::stoi|std::stol|std::stoul", number_in_text},
    {"strtol|strtoul|__isoc23_strtol|__isoc23_strtoul",
     [](Call& call) { return call[1].is_null() ? number_in_text(call) : std::nullopt; }},
});

}  // namespace

Value next_input(Memory& memory, std::size_t part) {
  constexpr std::uint32_t most_inputs = 4 * limits::cards;
  const Place place = memory.place();
  if (++memory.state.inputs_read > most_inputs) memory.give_up("on made-up input, this is read again and again");
  return input_named(memory, fmt::format("the input at {}:{}", place.line, place.column + part));
}

Value input_named(Memory& memory, const std::string& name) {
  const std::shared_ptr<const Inputs>& inputs = memory.state.inputs;
  if (inputs && inputs->contains(name)) return inputs->at(name);
  return Opaque{Unknown::given, memory.context.unit.number_of(name)}.value();
}

std::span<const Model> input_models() { return input_rows; }

}  // namespace shuffleproof::c
