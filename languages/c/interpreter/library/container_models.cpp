// The library's containers and pointers, where they are cards or parts of cards, and where a shuffle scans them.
#include <algorithm>
#include <array>

#include "languages/c/interpreter/library/models.hpp"
#include "languages/c/interpreter/run/arithmetic.hpp"

namespace shuffleproof::c {
namespace {

// The copies of a tagged card are followed anyway, and one that has none left is lost. So a shared_ptr need not count
// them, which would be a look at the card. To read the count still is one.
Modelled count_owners(Call& call) { return call[0].kind == Kind::card ? Modelled(Value{}) : std::nullopt; }

// The library's own loop takes ten times the steps, and a shuffle that draws again may scan its cards at each draw.
Modelled find_number(Call& call) {
  constexpr std::uint32_t size = sizeof(std::int32_t);
  Memory& memory = call.memory;
  if (call[0].kind != Kind::pointer || call[1].kind != Kind::pointer) return std::nullopt;
  const Address end = call.address(1);
  Address place = call.address(0);
  Value wanted = memory.load(call.address(2), size);
  if (wanted.kind == Kind::term && memory.context.unit.terms[wanted.ref].has_draw)
    wanted = Value::number(memory.number(wanted));
  const Operation is_equal{Op::ucompare, 1, 8 * size, equal};
  while (place != end && memory.number(compute(memory, is_equal, memory.load(place, size), wanted)) == 0) {
    place = place + size;
    ++memory.context.steps;
  }
  return place.value();
}

bool scans_ints(const Function& function) {
  const std::string_view name = function.full_name;
  return name.ends_with(", int const&)") &&
         std::ranges::any_of(
             std::array{"int* ", "__gnu_cxx::__normal_iterator<int*,", "__gnu_cxx::__normal_iterator<int const*,"},
             [&](const char* iterator) { return name.starts_with(iterator); });
}

bool is_tagged(Memory& memory, Address vector) {
  const std::span<const Cell> cells = memory.read(vector, vector_size);
  // What a state has left out may have been a tag.
  const Opaque opaque = Opaque::of(cells[0].ref);
  if (cells[0].kind == Kind::opaque && opaque.reason == Unknown::dead) memory.miss(opaque);
  return std::ranges::all_of(cells, [&](Cell cell) {
    return cell.kind == Kind::card || (cell.kind == Kind::opaque && Opaque::of(cell.ref).is_guess());
  });
}

// Copying its elements runs none of the user's code.
bool has_plain_elements(const Function& function) {
  std::string_view element = function.full_name;
  for (constexpr std::string_view vector = "std::vector<"; element.starts_with(vector);)
    element.remove_prefix(vector.size());
  return std::ranges::any_of(
      std::array{"std::__cxx11::basic_string<", "int,", "unsigned ", "long,", "float,", "double,", "char,"},
      [&](const char* plain) { return element.starts_with(plain); });
}

bool copies_plain_vector(const Function& function) {
  return has_plain_elements(function) && function.full_name.ends_with("> const&)") &&
         function.full_name.find("(std::vector<") != std::string::npos &&
         std::ranges::count(function.full_name, '&') == 1;
}

// A tagged vector is copied as its tags. The copies can share its elements, as to reach those is a look at the card.
Modelled copy_vector(Call& call) {
  if (!is_tagged(call.memory, call.address(1))) return std::nullopt;
  call.memory.copy(call.address(0), call.address(1), vector_size);
  return call[0];
}

Modelled assign_vector(Call& call) {
  if (const Modelled done = copy_vector(call)) return done;
  if (is_tagged(call.memory, call.address(0))) call.memory.fill(call.address(0), vector_size, {.kind = Kind::number});
  return std::nullopt;
}

// Leaves the same bytes whether it was a card or had been moved from, so that such states are one.
Modelled destroy_vector(Call& call) {
  if (!is_tagged(call.memory, call.address(0)) && !call.memory.load(call.address(0), pointer_size).is_null())
    return std::nullopt;
  call.memory.fill(call.address(0), vector_size, {});
  return Value{};
}

constexpr auto container_rows = std::to_array<Model>({
    {"std::_Sp_counted_base::_M_add_ref_copy|std::_Sp_counted_base::_M_release", count_owners},
    {"std::vector::vector", copy_vector, false, copies_plain_vector},
    {"std::vector::operator=", assign_vector, false, copies_plain_vector},
    {"std::vector::~vector", destroy_vector, false, has_plain_elements},
    {"std::find", find_number, false, scans_ints},
});

}  // namespace

std::span<const Model> container_models() { return container_rows; }

}  // namespace shuffleproof::c
