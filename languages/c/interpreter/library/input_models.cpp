// Reading from the keyboard, a file or a string stream. What is read is not known unless the call record makes it up.
// There is always more to read, unless the record says how many reads at one place succeed.
#include <fmt/core.h>

#include <array>
#include <cctype>

#include "languages/c/interpreter/library/models.hpp"
#include "languages/c/interpreter/run/arithmetic.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

// A result that rests on how long the input is.
Value by_length(Memory& memory, std::uint64_t result) {
  const Value length = input_named(memory, length_of_input);
  return {result, length.kind == Kind::number ? length.ref : memory.context.unit.number_of(length_of_input),
          Kind::number};
}

// Where a read takes its text from. A stream of the program's own is a file or a string.
InputKind kind_of_stream(Memory& memory, Value stream) {
  const bool is_standard = stream.kind == Kind::pointer && stream.ref >= first_global &&
                           memory.context.unit.program.global(stream.ref).variable.type == nullptr;
  return is_standard ? InputKind::typed : InputKind::stored;
}

constexpr ObjectId any_file = UINT32_MAX;

// The object that a call of C++ is made on.
ObjectId stream_of(const Call& call) { return call.callee.name.starts_with("std::") ? call[0].ref : any_file; }

// Counts a read. False at the end of the input.
bool can_read(Memory& memory, ObjectId stream = any_file) {
  const std::uint32_t reads = ++memory.state.reads_at[memory.place()];
  const Value length = input_named(memory, length_of_input);
  // States are told apart without their counts of reads, so the input must not end within the shuffle.
  if (length.kind == Kind::number && memory.context.is_in_call && !memory.context.is_before_shuffle)
    memory.give_up("the shuffle reads its cards as it goes, which is not modelled", "read them all first");
  if (reads > (memory.context.made_up_values.empty() ? limits::cards + 1 : limits::c_made_up_reads)) {
    Problem problem = memory.problem("on made-up input, this is read again and again", "");
    if (length.kind == Kind::number) throw Undecided(problem);
    throw ValueNeeded(problem, length_of_input);
  }
  const bool has_ended = length.kind == Kind::number && reads > length.bits;
  memory.state.ended_stream = has_ended ? std::optional(stream) : std::nullopt;
  return !has_ended;
}

constexpr std::uint64_t end_of_file = UINT32_MAX;  // EOF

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

// In a table of names, a text keeps to its own row.
std::uint64_t room_for_text(Memory& memory, Address target) {
  const std::int64_t room = std::max<std::int64_t>(memory.room_at(target), 1);
  const std::int64_t row = memory.site_of(target).row_size;
  return row != 0 && target.offset >= 0 ? std::min(room, row - target.offset % row) : room;
}

void store_text(Memory& memory, Address target, Value input, std::uint64_t most = UINT64_MAX) {
  const std::uint64_t room = std::min(room_for_text(memory, target), most);
  if (input.kind == Kind::number) return write_text(memory, target, as_text(memory, input).substr(0, room - 1));
  memory.fill(target, room, {.kind = Kind::opaque, .ref = input.ref});
}

void store_string(Memory& memory, Address target, Value input) {
  if (input.kind == Kind::number) return construct_string(memory, target, as_text(memory, input));
  memory.fill(target, string_size, {.kind = Kind::opaque, .ref = input.ref});
}

void store_real(Memory& memory, Address target, std::uint8_t width, Value input) {
  memory.store(target, compute(memory, {Op::sitofp, width, 64}, input, Value::number(0)), width / 8);
}

bool is_unknown_text(Call& call) {
  const Cell first = call.memory.read(call.address(0), 1)[0];
  return first.kind == Kind::opaque && Opaque::of(first.ref).reason == Unknown::given;
}

InputKind kind_of_text(Call& call) {
  const Opaque text = Opaque::of(call.memory.read(call.address(0), 1)[0].ref);
  return is_stored_input(call.memory.context.unit.names[text.source]) ? InputKind::stored : InputKind::typed;
}

Modelled read_character(Call& call, InputKind kind) {
  Memory& memory = call.memory;
  return can_read(memory, stream_of(call)) ? as_character(next_input(memory, kind)) : by_length(memory, end_of_file);
}

Modelled read_formatted(Call& call, InputKind kind, std::size_t format_argument) {
  Memory& memory = call.memory;
  const std::string format = read_text(memory, call.address(format_argument));
  if (!can_read(memory)) return by_length(memory, end_of_file);
  std::size_t read = 0;
  for (std::size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
    const std::size_t start = at + 1;
    at = std::min(format.find_first_not_of("*0123456789hlzjt", start), format.size());
    const std::string_view length = std::string_view(format).substr(start, at - start);
    if (format[at] == '%' || length.starts_with('*')) continue;
    const Value input = next_input(memory, kind, read);
    const Address target = call.address(format_argument + ++read);
    const bool is_long = length.find_first_of("lzjt") != std::string::npos;
    if (format[at] == 's' || format[at] == '[') {
      store_text(memory, target, input);
    } else if (format[at] == 'c') {
      memory.store(target, as_character(input), 1);
    } else if (std::string_view("efg").find(format[at]) != std::string::npos) {
      store_real(memory, target, is_long ? 64 : 32, input);
    } else {
      memory.store(target, input, is_long ? 8 : length.ends_with("hh") ? 1 : length.ends_with('h') ? 2 : 4);
    }
  }
  return by_length(memory, read);
}

Modelled read_line(Call& call) {
  Memory& memory = call.memory;
  const bool is_bounded = call.arguments.size() > 1;
  memory.number(by_length(memory, 0));  // as its caller's test of a pointer would leave no trace
  const std::uint64_t most = is_bounded ? call.number(1) : UINT64_MAX;
  if (!can_read(memory)) return Value::number(0);
  store_text(memory, call.address(0),
             next_input(memory, is_bounded ? kind_of_stream(memory, call[2]) : InputKind::typed), most);
  return call[0];
}

// operator>>, getline and get, by the type of what they read into.
Modelled read_from_stream(Call& call) {
  Memory& memory = call.memory;
  const InputKind kind = kind_of_stream(memory, call[0]);
  if (call.arguments.size() == 1) return read_character(call, kind);
  if (!can_read(memory, stream_of(call))) return call[0];
  const Value input = next_input(memory, kind);
  const std::string_view name = call.callee.full_name;
  const auto reads = [&](std::string_view type) { return name.ends_with(fmt::format("{}&)", type)); };
  const Address target = call.address(1);
  if (name.find("basic_string<") != std::string::npos) {
    store_string(memory, target, input);
  } else if (reads("float") || reads("double")) {
    store_real(memory, target, reads("float") ? 32 : 64, input);
  } else if (reads("char") || reads("bool")) {
    memory.store(target, reads("char") ? as_character(input) : input, 1);
  } else if (reads("short") || reads("int") || reads("long")) {
    memory.store(target, input, reads("short") ? 2 : reads("int") ? 4 : 8);
  } else if (name.find("char*") != std::string::npos) {
    store_text(memory, target, input);
  } else {
    memory.give_up("this way to read input is not modelled");
  }
  return call[0];
}

bool reads_from_stream(const Function& function) {
  return function.full_name.starts_with("std::basic_istream<char") || function.full_name.starts_with("std::istream");
}

Modelled start_anew(Call& call) {
  if (call.memory.state.ended_stream == stream_of(call)) call.memory.state.ended_stream.reset();
  return call[0];
}

// A stream finds its base class through a table, which here is a stretch of its own bytes. One that both reads and
// writes has a second pointer to it.
Modelled construct_stream(Call& call) {
  constexpr std::int32_t table_offset = 64;
  constexpr std::int32_t base_offset = 128;
  constexpr std::int32_t entry_for_base = -3 * std::int32_t{pointer_size};
  Memory& memory = call.memory;
  const Address stream = call.address(0);
  const bool takes_text = call.callee.name.ends_with("stringstream") && call[1].kind == Kind::pointer;
  if (takes_text && memory.read(call.address(1), 1)[0].kind != Kind::opaque)
    memory.give_up("a string stream is not modelled on a text that is known", "put the cards in a vector");
  memory.fill(stream, std::uint64_t{2} * base_offset, {.kind = Kind::number});
  memory.store(stream + table_offset + entry_for_base, Value::number(base_offset), pointer_size);
  for (const std::uint32_t offset : {0U, 2 * pointer_size})
    memory.store(stream + offset, (stream + table_offset).value(), pointer_size);
  start_anew(call);
  return Value{};
}

// What is printed to a stream is not kept. Where str() gives the text, the room for it is the first argument.
Modelled text_of_stream(Call& call) {
  if (call.callee.full_name.find("::str()") != std::string::npos)
    store_string(call.memory, call.address(0), next_input(call.memory, InputKind::stored));
  return Value{};
}

template <bool at_end>
Modelled is_input_at_end(Call& call) {
  return by_length(call.memory, (call.memory.state.ended_stream == stream_of(call)) == at_end);
}

// The numbers in a text that is not known are not known either.
Modelled number_in_text(Call& call) {
  return is_unknown_text(call) ? Modelled(next_input(call.memory, kind_of_text(call))) : std::nullopt;
}

Modelled numbers_in_text(Call& call) {
  return is_unknown_text(call) ? read_formatted(call, kind_of_text(call), 1) : std::nullopt;
}

// Where a line that is not known is cut off makes no difference to what is known of it.
Modelled end_of_line(Call& call) {
  if (is_unknown_text(call)) return by_length(call.memory, room_for_text(call.memory, call.address(0)) - 1);
  const std::string text = read_text(call.memory, call.address(0));
  return Value::number(std::min(text.find_first_of(read_text(call.memory, call.address(1))), text.size()));
}

constexpr auto input_rows = std::to_array<Model>({
    {"getchar|getch|_getch", [](Call& call) { return read_character(call, InputKind::typed); }},
    {"getc|fgetc", [](Call& call) { return read_character(call, kind_of_stream(call.memory, call[0])); }},
    {"scanf|__isoc99_scanf|__isoc23_scanf", [](Call& call) { return read_formatted(call, InputKind::typed, 0); }},
    {"fscanf|__isoc99_fscanf|__isoc23_fscanf",
     [](Call& call) { return read_formatted(call, kind_of_stream(call.memory, call[0]), 1); }},
    {"sscanf|__isoc99_sscanf|__isoc23_sscanf", numbers_in_text},
    {"fgets|gets", read_line},
    {"std::istream::operator>>|std::operator>>|std::getline|std::istream::getline|std::istream::get", read_from_stream,
     false, reads_from_stream},
    {"std::istream::ignore", [](Call& call) -> Modelled { return call[0]; }},
    {"std::basic_ios::operator bool|std::basic_ios::good", is_input_at_end<false>},
    {"feof|std::basic_ios::operator!|std::basic_ios::fail|std::basic_ios::eof", is_input_at_end<true>},
    {"std::basic_ifstream::basic_ifstream|std::basic_ofstream::basic_ofstream|std::basic_fstream::basic_fstream|"
     "std::basic_istringstream::basic_istringstream|std::basic_ostringstream::basic_ostringstream|"
     "std::basic_stringstream::basic_stringstream",
     construct_stream, false, is_declared_only},
    {"std::basic_istringstream::str|std::basic_ostringstream::str|std::basic_stringstream::str", text_of_stream, false,
     is_declared_only},
    {"rewind|std::istream::seekg|std::basic_ios::clear|std::basic_ifstream::open|std::basic_ofstream::open|"
     "std::basic_fstream::open",
     start_anew, false, is_declared_only},
    {"std::basic_ifstream::is_open|std::basic_ofstream::is_open|std::basic_fstream::is_open",
     [](Call& call) -> Modelled { return by_length(call.memory, 1); }},
    {"std::basic_ifstream::close|std::basic_ofstream::close|std::basic_fstream::close|"
     "std::basic_ifstream::~basic_ifstream|std::basic_ofstream::~basic_ofstream|std::basic_fstream::~basic_fstream|"
     "std::basic_istringstream::~basic_istringstream|std::basic_ostringstream::~basic_ostringstream|"
     "std::basic_stringstream::~basic_stringstream",
     do_nothing, false, is_declared_only},
    {"strcspn", end_of_line},
    {"atoi|atol|atoll|std::stoi|std::stol|std::stoul", number_in_text},
    {"strtol|strtoul|__isoc23_strtol|__isoc23_strtoul",
     [](Call& call) { return call[1].is_null() ? number_in_text(call) : std::nullopt; }},
});

}  // namespace

Value next_input(Memory& memory, InputKind kind, std::size_t part) {
  const Place place = memory.place();
  return input_named(memory, fmt::format("the {} at {}:{}", kind == InputKind::typed ? "input" : "stored input",
                                         place.line, place.column + part));
}

Value input_named(Memory& memory, const std::string& name) {
  const std::shared_ptr<const Inputs>& inputs = memory.state.inputs;
  if (inputs && inputs->contains(name)) return inputs->at(name);
  return Opaque{Unknown::given, memory.context.unit.number_of(name)}.value();
}

std::span<const Model> input_models() { return input_rows; }

}  // namespace shuffleproof::c
