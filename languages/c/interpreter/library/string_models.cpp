// std::string, where it is a card or part of one: such a string is copied, moved and swapped whole, with no look at
// its text. On any other string the library's own code runs.
#include <algorithm>
#include <array>

#include "languages/c/interpreter/library/models.hpp"

namespace shuffleproof::c {
namespace {

// libstdc++ has a pointer to the text, its length, and then either a short text itself or the capacity.
constexpr std::int32_t length_offset = 8;
constexpr std::int32_t buffer_offset = 16;

// One that is a card, or is not known, can be copied and overwritten without knowing its text.
bool holds_text(Memory& memory, Address string) {
  const Kind first = memory.read(string, string_size)[0].kind;
  return first != Kind::opaque && first != Kind::text_card;
}

std::vector<Cell> bytes_of(Memory& memory, Address string) {
  const std::span<const Cell> cells = memory.read(string, string_size);
  return {cells.begin(), cells.end()};
}

constexpr std::string_view own_type = "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >";

bool is_narrow(const Function& function) { return function.full_name.find(own_type) != std::string::npos; }

bool takes_string(const Function& function) {
  const std::string_view parameters = std::string_view(function.full_name).substr(function.full_name.rfind('(') + 1);
  return parameters.starts_with(own_type) &&
         (parameters.substr(own_type.size()) == " const&)" || parameters.substr(own_type.size()) == "&&)");
}

// Copies or moves the second argument to the first, if it is no ordinary string.
Modelled take_from(Call& call) {
  if (holds_text(call.memory, call.address(1))) return std::nullopt;
  call.memory.store_cells(call.address(0), bytes_of(call.memory, call.address(1)));
  // libstdc++ empties the source, even when it is the target too.
  if (call.callee.full_name.ends_with("&&)")) construct_string(call.memory, call.address(1), "");
  return call[0];
}

Modelled assign(Call& call) {
  if (takes_string(call.callee)) {
    if (const Modelled done = take_from(call)) return done;
  }
  const bool reads_itself = call[1].kind == Kind::pointer && call.address(1) == call.address(0);
  if (!holds_text(call.memory, call.address(0)) && !reads_itself) {
    construct_string(call.memory, call.address(0), "");
  }
  return std::nullopt;
}

Modelled swap(Call& call) {
  Memory& memory = call.memory;
  const std::array<Address, 2> strings{call.address(0), call.address(1)};
  const auto is_text = [&](Address string) { return holds_text(memory, string); };
  if (std::ranges::all_of(strings, is_text)) return std::nullopt;
  std::array<std::vector<Cell>, 2> bytes{bytes_of(memory, strings[0]), bytes_of(memory, strings[1])};
  for (const int from : {0, 1}) {
    const bool is_short = is_text(strings[from]) && memory.load_pointer(strings[from]) == strings[from] + buffer_offset;
    if (is_short) spread((strings[1 - from] + buffer_offset).value(), bytes[from].data(), pointer_size);
  }
  for (const int from : {0, 1}) memory.store_cells(strings[1 - from], bytes[from]);
  return Value{};
}

// Leaves the same bytes whatever the string was, so that states which differ only in them are one.
Modelled destroy(Call& call) {
  Memory& memory = call.memory;
  const Address string = call.address(0);
  if (holds_text(memory, string)) {
    const Address text = memory.address(memory.load(string, pointer_size));
    const Object* block = memory.object_at(text);
    if (text != string + buffer_offset) {
      if (block == nullptr || block->storage != Storage::heap || text.offset != 0) return std::nullopt;
      memory.release(text.object);
    }
  }
  memory.fill(string, string_size, {});
  return Value{};
}

// The library compares pointers into different objects here, which has no meaning in the interpreter.
Modelled is_disjunct(Call& call) {
  const Address text = call.memory.address(call.memory.load(call.address(0), pointer_size));
  const auto length = static_cast<std::int64_t>(call.memory.load_number(call.address(0) + length_offset, pointer_size));
  const Address other = call.address(1);
  return Value::number(!other.in_object_of(text) || other.offset < text.offset || other.offset > text.offset + length);
}

constexpr auto string_rows = std::to_array<Model>({
    {"std::basic_string::basic_string", take_from, false, takes_string},
    {"std::basic_string::operator=|std::basic_string::assign", assign, false, is_narrow},
    {"std::basic_string::swap", swap, false, is_narrow},
    {"std::basic_string::~basic_string", destroy, false, is_narrow},
    {"std::basic_string::_M_disjunct", is_disjunct, false, is_narrow},
});

}  // namespace

void construct_string(Memory& memory, Address address, std::string_view text) {
  const bool is_short = text.size() < string_size - buffer_offset;
  const Address characters = is_short ? address + buffer_offset : memory.allocate_named(text.size() + 1, "a string", 1);
  memory.fill(address, string_size, {});
  memory.store(address, characters.value(), pointer_size);
  memory.store(address + length_offset, Value::number(text.size()), pointer_size);
  if (!is_short) memory.store(address + buffer_offset, Value::number(text.size()), pointer_size);
  write_text(memory, characters, text);
}

std::span<const Model> string_models() { return string_rows; }

}  // namespace shuffleproof::c
