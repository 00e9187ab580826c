#include "languages/c/interpreter/deck/card.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "languages/c/interpreter/deck/sequence.hpp"
#include "languages/c/interpreter/library/models.hpp"

namespace shuffleproof::c {
namespace {

// Pointers are followed this far, which also keeps a value out of cycles.
constexpr int deepest_pointer = 2;

bool is_text_array(const Type& type) { return type.form == Form::array && type.element->form == Form::character; }

void add_fields(const Type& type, std::uint32_t offset, std::string_view name, std::vector<Field>& fields) {
  if (type.form == Form::record && !type.members.empty()) {
    for (const Member& member : type.members) {
      const bool is_empty_class = member.type->form == Form::record && member.type->members.empty();
      if (!is_empty_class) add_fields(*member.type, offset + member.offset, member.name, fields);
    }
  } else if (type.form == Form::array && !is_text_array(type)) {
    for (std::uint32_t index = 0; index < type.length(); ++index) {
      add_fields(*type.element, offset + index * type.element->size, name, fields);
    }
  } else if (type.size > 0) {
    fields.push_back({offset, type.size, &type, name});
  }
}

// The bytes with no tag or term left in them.
std::vector<Cell> actual_cells(Memory& memory, Address address, std::uint32_t size) {
  const std::span<const Cell> held = memory.read(address, size);
  std::vector<Cell> cells(held.begin(), held.end());
  const CardBytes& cards = memory.context.cards;
  for (Cell& cell : cells) {
    if (cell.kind == Kind::card) cell = cards.cells[cell.card() * cards.size + cell.part];
    const Opaque opaque = Opaque::of(cell.ref);
    if (cell.kind == Kind::opaque && (opaque.reason <= Unknown::left_behind || opaque.reason == Unknown::card_value))
      memory.miss(opaque);
    if (cell.kind != Kind::term) continue;
    const Terms& terms = memory.context.unit.terms;
    const auto of_card = [&](const Term& leaf) {
      std::uint64_t bits = 0;
      for (unsigned part = 0; part < leaf.operation.width / 8; ++part) {
        bits |= std::uint64_t{cards.cells[leaf.left * cards.size + leaf.right + part].byte} << (8 * part);
      }
      return bits;
    };
    const std::uint64_t bits =
        terms[cell.ref].has_draw ? memory.settle(cell.ref) : terms.evaluate(cell.ref, of_card).value_or(0);
    cell = {Kind::number, static_cast<std::uint8_t>(bits >> (8 * cell.part))};
  }
  // Not before now, as the rest of the string may only have been left out on a wrong guess.
  if (std::ranges::count(cells, Kind::text_card, &Cell::kind) > 0) throw CardsSeen();
  memory.context.steps += size / 4;
  return cells;
}

// With the most significant byte first.
std::string value_of_bytes(std::span<const Cell> cells) {
  std::string value = "#";
  for (auto cell = cells.rbegin(); cell != cells.rend(); ++cell) {
    if (cell->kind == Kind::pointer || cell->kind == Kind::opaque) value += fmt::format("@{}:", cell->ref);
    value += static_cast<char>(cell->byte);
  }
  return value;
}

std::string value_of_text(std::span<const Cell> cells) {
  std::string value = "\"";
  for (const Cell cell : cells) {
    if (cell.kind != Kind::number || cell.byte == 0) break;
    value += static_cast<char>(cell.byte);
  }
  return value;
}

std::string value_at(Memory& memory, Address address, const Type& type, int depth);

std::string value_of_range(Memory& memory, Address begin, std::int64_t bytes, const Type& element, int depth) {
  std::string value = "[";
  const std::vector<Field> fields = fields_of(element);
  for (std::int64_t at = 0; element.size > 0 && at < bytes; at += element.size) {
    for (const Field& field : fields) {
      const std::string part = value_at(memory, begin + at + field.offset, *field.type, depth);
      value += fmt::format("{}:{}", part.size(), part);
    }
  }
  return value;
}

std::string value_of_pointee(Memory& memory, Address target, const Type& type, int depth) {
  const std::int64_t room = memory.room_at(target);
  if (room == 0 || room < type.size || depth >= deepest_pointer) {
    return target.object >= first_global ? fmt::format("@{}+{}", target.object, target.offset) : "@";
  }
  if (type.form == Form::character) return value_of_text(actual_cells(memory, target, room));
  if (type.size == 0) return value_of_bytes(actual_cells(memory, target, room));
  return value_of_range(memory, target, type.size, type, depth + 1);
}

std::string value_at(Memory& memory, Address address, const Type& type, int depth) {
  const std::vector<Cell> cells = actual_cells(memory, address, type.size);
  const auto is_unset = [](Cell cell) { return cell.kind == Kind::unset; };
  const bool is_number = type.form >= Form::integer && type.form <= Form::pointer;
  if (is_number ? std::ranges::any_of(cells, is_unset) : std::ranges::all_of(cells, is_unset)) return {};
  if (type.form == Form::deque || type.form == Form::list || type.form > Form::generator || counts_owners(type))
    return "[";  // not looked into
  if (is_text_array(type) && cells[0].byte != 0 && std::isprint(cells[0].byte)) return value_of_text(cells);
  const auto word = [&](std::size_t index) {
    return memory.gather(std::span(cells).subspan(index * pointer_size, pointer_size));
  };
  const bool points = (type.form == Form::pointer || type.form == Form::string || type.form == Form::vector) &&
                      word(0).kind == Kind::pointer;
  if (!points) return value_of_bytes(cells);
  const Address target = Address::of(word(0));
  if (type.form == Form::pointer) return value_of_pointee(memory, target, *type.element, depth);
  if (type.form == Form::vector) {
    return value_of_range(memory, target, memory.address(word(1)).offset - target.offset, *type.element, depth);
  }
  std::string value = "\"";
  for (const Cell cell : actual_cells(memory, target, memory.number(word(1)))) value += static_cast<char>(cell.byte);
  return value;
}

// One letter while the letters last, and never 0.
std::uint8_t character_for(std::uint32_t number) { return (number + 'A' - 1) % UINT8_MAX + 1; }

std::string text_for(std::uint32_t number, std::size_t longest) {
  constexpr std::uint32_t letters = 'z' - 'A' + 1;
  std::string text;
  do {
    text += static_cast<char>('A' + number % letters);
    number /= letters;
  } while (number > 0 && text.size() < longest);
  return text;
}

void invent_field(Memory& memory, Address address, const Type& type, Invention invention, int depth) {
  const std::uint32_t number = invention.number;
  const auto store_number = [&](std::uint64_t bits) { memory.store(address, Value::number(bits), type.size); };
  const auto point_to_new = [&](const Type& pointee) {
    const bool is_text = pointee.form == Form::character || pointee.size == 0;
    const std::string text = text_for(number, SIZE_MAX);
    // A pointer to a pointer or a number may be meant for an array of them, whose length is then not known.
    const bool may_be_array = pointee.form == Form::pointer || pointee.form == Form::integer;
    const Address target = may_be_array ? memory.allocate_made_up(pointee.size, "what a made-up card points to")
                                        : memory.allocate_named(is_text ? text.size() + 1 : pointee.size, "a card");
    if (is_text) write_text(memory, target, text);
    for (const Field& field : is_text ? std::vector<Field>{} : fields_of(pointee)) {
      invent_field(memory, target + field.offset, *field.type, invention, depth + 1);
    }
    memory.store(address, target.value(), pointer_size);
    return target;
  };
  switch (type.form) {
    case Form::character:
      return store_number(character_for(number - 1));
    case Form::boolean:
      return store_number(invention.varies_flags ? number % 2 : 0);
    case Form::real:
      return store_number(from_real(number, 8 * type.size));
    case Form::string:
      return construct_string(memory, address, text_for(number - 1, SIZE_MAX));
    case Form::array:
      store_number(0);
      return type.size == 1 ? store_number(character_for(number - 1))
                            : write_text(memory, address, text_for(number - 1, type.size - 1));
    case Form::pointer:
      if (depth > 0 && type.element->form != Form::character) return store_number(0);
      point_to_new(*type.element);
      return;
    case Form::vector: {
      const Value end = (point_to_new(*type.element) + type.element->size).value();
      for (const int index : {1, 2}) memory.store(address + index * pointer_size, end, pointer_size);
      return;
    }
    case Form::deque:
    case Form::list:
    case Form::tree:
    case Form::hash_table:
      return construct_container(memory, address, type);
    case Form::generator:
      memory.give_up(fmt::format("a card that holds a {} is not modelled", type.name));
    case Form::packed:
      // Its layout is not known, so every byte differs from that of the next card.
      for (std::uint32_t at = 0; at < type.size; ++at) {
        memory.store(address + at, Value::number(number + (at % 2) * (number >> 8)), 1);
      }
      return;
    default:
      return store_number(number);
  }
}

}  // namespace

std::vector<Field> fields_of(const Type& card, std::span<const std::uint32_t> links) {
  std::vector<Field> fields;
  add_fields(card, 0, "", fields);
  std::erase_if(fields, [&](const Field& field) { return std::ranges::count(links, field.offset) > 0; });
  return fields;
}

bool counts_owners(const Type& field) {
  return field.form == Form::pointer && field.element->name.starts_with("_Sp_counted_base<");
}

std::string value_of_field(Memory& memory, Address card, const Field& field) {
  return value_at(memory, card + field.offset, *field.type, 0);
}

CardValue value_of_card(Memory& memory, Address card, std::span<const Field> fields) {
  CardValue value;
  value.reserve(fields.size());
  for (const Field& field : fields) value.push_back(value_of_field(memory, card, field));
  return value;
}

bool is_filled_with(const CardValue& value, char byte) {
  return value.size() == 1 && value[0].starts_with('#') && value[0].find_first_not_of(byte, 1) == std::string::npos;
}

bool is_blank(Memory& memory, Address card, std::span<const Field> fields) {
  return std::ranges::all_of(fields, [&](const Field& field) {
    if (field.type->form == Form::string && memory.read(card + field.offset, 1)[0].kind == Kind::pointer) {
      return memory.load(card + field.offset + pointer_size, pointer_size).is_null();
    }
    return std::ranges::all_of(memory.read(card + field.offset, field.size), [](Cell cell) {
      return cell.kind == Kind::unset || (cell.kind == Kind::number && cell.part == Cell::blank);
    });
  });
}

bool is_unknown(Memory& memory, Address card, std::span<const Field> fields) {
  return std::ranges::any_of(fields, [&](const Field& field) {
    const Cell first = memory.read(card + field.offset, 1)[0];
    const Value pointer = first.kind == Kind::pointer ? memory.load(card + field.offset, pointer_size) : Value{};
    const bool has_target = pointer.kind == Kind::pointer && memory.room_at(Address::of(pointer)) > 0;
    return (has_target ? memory.read(Address::of(pointer), 1)[0] : first).kind == Kind::opaque;
  });
}

void invent_card(Memory& memory, Address card, std::span<const Field> fields, Invention invention) {
  for (const Field& field : fields) invent_field(memory, card + field.offset, *field.type, invention, 0);
}

void write_zero_card(Memory& memory, Address card, std::span<const Field> fields) {
  for (const Field& field : fields) {
    memory.fill(card + field.offset, field.size, {.kind = Kind::number, .part = Cell::blank});
    if (field.type->form >= Form::string && field.type->form != Form::generator)
      construct_container(memory, card + field.offset, *field.type);
  }
}

}  // namespace shuffleproof::c
