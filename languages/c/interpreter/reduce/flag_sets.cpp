#include "languages/c/interpreter/reduce/flag_sets.hpp"

#include <fmt/core.h>

#include <array>
#include <string>
#include <utility>

namespace shuffleproof::c {

struct FlagSets::Layout {
  std::string_view type;  // without spaces, and with {0} for the key's
  std::string_view destructor;
  std::uint32_t size;
  std::uint32_t count_offset;
  std::uint32_t flags_offset;            // of a word that no member reads unless it has needed an unknown one
  std::optional<std::int32_t> end_node;  // to which `end` points, unless that is null
};

const Site FlagSets::site{"a set"};

std::optional<FlagSets::Member> FlagSets::member_named(const Function& function) {
  static constexpr std::array layouts{
      Layout{"std::set<{0},std::less<{0}>,std::allocator<{0}>>::", "~set()", 48, 40, 0, 8},
      Layout{"std::unordered_set<{0},std::hash<{0}>,std::equal_to<{0}>,std::allocator<{0}>>::", "~unordered_set()", 56,
             24, 48, std::nullopt}};
  static const std::map<std::string, std::uint32_t> key_sizes{
      {"short", 2}, {"unsignedshort", 2}, {"int", 4},      {"unsignedint", 4},
      {"long", 8},  {"unsignedlong", 8},  {"longlong", 8}, {"unsignedlonglong", 8}};
  std::string name = function.is_users ? "" : function.full_name;
  std::erase(name, ' ');
  for (const Layout& layout : layouts) {
    for (const auto& [key, key_size] : key_sizes) {
      const std::string type = fmt::format(fmt::runtime(layout.type), key);
      if (!name.starts_with(type)) continue;
      const std::string of_key = "(" + key + "const&)";
      const std::map<std::string, Action> actions{{"count" + of_key + "const", Action::count},
                                                  {"contains" + of_key + "const", Action::count},
                                                  {"find" + of_key, Action::find},
                                                  {"find" + of_key + "const", Action::find},
                                                  {"insert" + of_key, Action::insert},
                                                  {"insert(" + key + "&&)", Action::insert},
                                                  {std::string(layout.destructor), Action::destroy}};
      if (const auto action = actions.find(name.substr(type.size())); action != actions.end())
        return Member{&layout, key_size, action->second};
    }
  }
  return std::nullopt;
}

bool FlagSets::executes(Memory& memory, const Instruction& call, Value callee) {
  Program& program = memory.context.unit.program;
  if (callee.kind != Kind::pointer || callee.ref < first_global || !program.global(callee.ref).is_function)
    return false;
  const auto [known, is_new] = members_.try_emplace(callee.ref);
  if (is_new) known->second = member_named(program.function(callee.ref));
  if (!known->second) return false;
  const auto [layout, key_size, action] = *known->second;
  const auto argument = [&](std::size_t index) {
    return memory.address(operand_of(memory.state, call.arguments.at(index)));
  };

  const Address set = argument(0);
  Value flags = memory.load(set + layout->flags_offset, pointer_size);
  if (flags.kind == Kind::opaque) memory.miss(Opaque::of(flags.ref));
  const bool is_taken_over = flags.kind == Kind::pointer && &memory.site_of(Address::of(flags)) == &site;
  if (action == Action::destroy) {
    if (is_taken_over) finish_call(memory.state, Value::number(0));
    return is_taken_over;
  }
  const std::uint64_t count = memory.load_number(set + layout->count_offset, pointer_size);
  if (!is_taken_over && count != 0) return false;
  const std::int64_t keys = 2 * memory.context.cards.count + 2;
  const auto key = static_cast<std::int64_t>(memory.load_number(argument(1), key_size));
  if (key < 0 || key >= keys) throw NotReducible();
  if (!is_taken_over) {
    // Under an id that this run has used before, a flag would share its name with a cell of another object.
    std::vector<ObjectId> used_ids = std::exchange(memory.state.free_ids, {});
    flags = memory.allocate(keys, Storage::heap, site).value();
    memory.state.free_ids = std::move(used_ids);
    Memory(memory.context, memory.state).fill(Address::of(flags), keys, {.kind = Kind::number});
    memory.fill(set, layout->size, {.kind = Kind::opaque, .ref = Opaque{Unknown::input}.ref()});
    memory.store(set + layout->count_offset, Value::number(0), pointer_size);
    memory.store(set + layout->flags_offset, flags, pointer_size);
  }

  const bool is_member = memory.load_number(Address::of(flags) + key, 1) != 0;
  const Value iterator = (Address::of(flags) + (keys + key)).value();  // out of bounds, so it cannot be followed
  Value result = Value::number(is_member ? 1 : 0);
  if (action == Action::find) {
    result = is_member ? iterator : layout->end_node ? (set + *layout->end_node).value() : Value::number(0);
  } else if (action == Action::insert) {
    if (!is_member) {
      memory.store(Address::of(flags) + key, Value::number(1), 1);
      memory.store(set + layout->count_offset, Value::number(count + 1), pointer_size);
    }
    std::array<Cell, 2 * pointer_size> pair;
    spread(iterator, pair.data(), pointer_size);
    spread(Value::number(is_member ? 0 : 1), &pair[pointer_size], pointer_size);
    result = memory.gather(pair);
  }
  finish_call(memory.state, result);
  return true;
}

}  // namespace shuffleproof::c
