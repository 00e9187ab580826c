// Allocation, and the functions of <string.h> that move or measure memory.
#include <algorithm>
#include <array>

#include "languages/c/interpreter/library/models.hpp"
#include "languages/c/interpreter/run/arithmetic.hpp"

namespace shuffleproof::c {
namespace {

constexpr Cell blank_zero{.kind = Kind::number, .part = Cell::blank};

Modelled allocate(Call& call) { return call.memory.allocate_on_heap(call.number(0)).value(); }

Modelled allocate_zeroed(Call& call) {
  std::uint64_t size = 0;
  if (__builtin_mul_overflow(call.number(0), call.number(1), &size)) return Value::number(0);
  const Address block = call.memory.allocate_on_heap(size);
  call.memory.fill(block, size, blank_zero);
  return block.value();
}

Address allocated_block(Call& call) {
  const Address block = call.address(0);
  const Object* object = call.memory.object_at(block);
  if (object == nullptr || object->storage != Storage::heap || block.offset != 0) {
    call.memory.fail(FaultKind::other, "this frees memory that was not allocated, or that has been freed already");
  }
  return {.object = block.object, .generation = block.generation};
}

Modelled release(Call& call) {
  if (!call[0].is_null()) call.memory.release(allocated_block(call).object);
  return Value{};
}

Modelled reallocate(Call& call) {
  const std::uint64_t size = call.number(1);
  if (call[0].is_null()) return call.memory.allocate_on_heap(size).value();
  const Address old = allocated_block(call);
  // glibc frees the block when asked for no bytes.
  const Value block = size == 0 ? Value::number(0) : call.memory.allocate_on_heap(size).value();
  if (size > 0) call.memory.copy(Address::of(block), old, std::min<std::uint64_t>(size, call.memory.room_at(old)));
  call.memory.release(old.object);
  return block;
}

Modelled move_bytes(Call& call) {
  if (const std::uint64_t size = call.number(2)) call.memory.copy(call.address(0), call.address(1), size);
  return call[0];
}

// A range may be copied onto itself: clang assigns a struct to itself so, and it is harmless in practice.
void copy_apart(Call& call, Address to, Address from, std::uint64_t size) {
  const Exact distance = magnitude(Exact{to.offset} - from.offset);
  if (to.in_object_of(from) && distance > 0 && distance < size) {
    const std::string name = call.callee.name == "llvm.memcpy" ? "memcpy" : call.callee.name;
    call.memory.fail(FaultKind::other, name + " is given ranges that overlap", "use memmove");
  }
  call.memory.copy(to, from, size);
}

Modelled copy_bytes(Call& call) {
  if (const std::uint64_t size = call.number(2)) copy_apart(call, call.address(0), call.address(1), size);
  return call[0];
}

Modelled set_bytes(Call& call) {
  const auto byte = static_cast<std::uint8_t>(call.number(1));
  if (const std::uint64_t size = call.number(2)) {
    call.memory.fill(call.address(0), size, byte == 0 ? blank_zero : Cell{.kind = Kind::number, .byte = byte});
  }
  return call[0];
}

bool are_equal(Memory& memory, Value left, Value right) {
  return memory.number(compute(memory, {Op::ucompare, 1, 8, equal}, left, right)) != 0;
}

// It needs no look at a card that is a character, since none of them is 0.
std::uint64_t length_of(Memory& memory, Address text, std::uint64_t longest = UINT64_MAX) {
  std::uint64_t length = 0;
  while (length < longest && !are_equal(memory, memory.load(text + length, 1), Value::number(0))) ++length;
  memory.context.steps += length;
  return length;
}

// With the 0 at its end. A card's text is taken to be as long as the longest card's, so that it needs no look.
std::uint64_t room_for_text(Memory& memory, Address text, Address target) {
  const Cell first = memory.read(text, 1)[0];
  const auto& texts = memory.context.cards.texts;
  if (const auto known = texts.find(first.part); first.kind == Kind::card && known != texts.end()) {
    const std::uint32_t room = known->second;
    bool is_whole = memory.room_at(text) >= room && memory.room_at(target) >= room;
    for (std::uint32_t part = 0; part < room && is_whole; ++part) {
      const Cell cell = memory.read(text + part, 1)[0];
      is_whole = cell.kind == Kind::card && cell.card() == first.card() && cell.part == first.part + part;
    }
    if (is_whole) return room;
  }
  return length_of(memory, text) + 1;
}

Modelled copy_text(Call& call) {
  copy_apart(call, call.address(0), call.address(1), room_for_text(call.memory, call.address(1), call.address(0)));
  return call[0];
}

Modelled append_text(Call& call) {
  const Address end = call.address(0) + length_of(call.memory, call.address(0));
  copy_apart(call, end, call.address(1), length_of(call.memory, call.address(1)) + 1);
  return call[0];
}

Modelled copy_and_pad_text(Call& call) {
  const std::uint64_t size = call.number(2);
  const std::uint64_t length = length_of(call.memory, call.address(1), size);
  copy_apart(call, call.address(0), call.address(1), length);
  call.memory.fill(call.address(0) + length, size - length, {.kind = Kind::number});
  return call[0];
}

Modelled append_start_of_text(Call& call) {
  const Address end = call.address(0) + length_of(call.memory, call.address(0));
  const std::uint64_t length = length_of(call.memory, call.address(1), call.number(2));
  copy_apart(call, end, call.address(1), length);
  write_text(call.memory, end + length, "");
  return call[0];
}

Modelled find_byte(Call& call) {
  const Value wanted = compute(call.memory, {Op::trunc, 8, 32}, call[1], Value::number(0));
  for (std::uint64_t index = 0, size = call.number(2); index < size; ++index, ++call.memory.context.steps) {
    const Address at = call.address(0) + index;
    if (are_equal(call.memory, call.memory.load(at, 1), wanted)) return at.value();
  }
  return Value::number(0);
}

template <bool stops_at_zero>
Modelled compare_bytes(Call& call) {
  const std::uint64_t size = call.arguments.size() > 2 ? call.number(2) : UINT64_MAX;
  for (std::uint64_t index = 0; index < size; ++index, ++call.memory.context.steps) {
    const std::uint64_t left = call.memory.load_number(call.address(0) + index, 1);
    const std::uint64_t right = call.memory.load_number(call.address(1) + index, 1);
    if (left != right) return Value::number(left - right);
    if (stops_at_zero && left == 0) break;
  }
  return Value::number(0);
}

constexpr auto memory_rows = std::to_array<Model>({
    {"malloc|operator new|operator new[]", allocate, false, is_declared_only},
    {"calloc", allocate_zeroed},
    {"realloc", reallocate},
    {"free|operator delete|operator delete[]", release, false, is_declared_only},
    {"memcpy|llvm.memcpy", copy_bytes},
    {"memmove|llvm.memmove", move_bytes},
    {"memset|llvm.memset", set_bytes},
    {"memchr", find_byte},
    {"memcmp|bcmp", compare_bytes<false>},
    {"strcmp|strncmp", compare_bytes<true>},
    {"strlen", [](Call& call) -> Modelled { return Value::number(length_of(call.memory, call.address(0))); }},
    {"strcpy", copy_text},
    {"strncpy", copy_and_pad_text},
    {"strcat", append_text},
    {"strncat", append_start_of_text},
});

}  // namespace

std::string read_text(Memory& memory, Address address, std::uint64_t longest) {
  std::string text;
  while (text.size() < longest) {
    const auto character = static_cast<char>(memory.load_number(address + std::ssize(text), 1));
    if (character == 0) break;
    text += character;
  }
  memory.context.steps += text.size();
  return text;
}

void write_text(Memory& memory, Address address, std::string_view text) {
  std::vector<Cell> cells(text.size() + 1, {.kind = Kind::number});
  for (std::size_t index = 0; index < text.size(); ++index) cells[index].byte = text[index];
  memory.store_cells(address, cells);
}

std::span<const Model> memory_models() { return memory_rows; }

}  // namespace shuffleproof::c
