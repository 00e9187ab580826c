#include "languages/c/interpreter/deck/variables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace shuffleproof::c {
namespace {

constexpr std::size_t most_pointers_followed = 2;

const Type character_type{.form = Form::character, .name = "char", .size = 1};

// The library's classes that are no more than a wrapper for an array, a pointer or a container.
bool is_open(const Type& type) {
  if (type.form != Form::record) return false;
  const auto is_named = [&](std::string_view prefix) { return type.name.starts_with(prefix); };
  return !type.is_library ||
         std::ranges::any_of(
             std::initializer_list<std::string_view>{"array<", "span<", "__extent_storage<", "__normal_iterator<",
                                                     "unique_ptr<", "__uniq_ptr", "tuple<", "_Tuple_impl<",
                                                     "_Head_base<", "queue<", "stack<", "pair<"},
             is_named);
}

// The compiler's own variables.
bool is_of_range_loop(const std::string& name) {
  return name.starts_with("__range") || name.starts_with("__begin") || name.starts_with("__end");
}

Path operator+(Path path, std::uint32_t offset) {
  path.offsets.back() += offset;
  return path;
}

// The type of the entries of an array, a std::array or a vector, which may be a row of a table. Null for anything else.
const Type* entries_of(const Type& row) {
  if (row.is_library && row.name.starts_with("array<") && row.members.size() == 1)
    return entries_of(*row.members[0].type);
  return row.form == Form::array || row.form == Form::vector ? row.element : nullptr;
}

class Collector {
 public:
  Variables found;

  // `like` has the name and the path of the thing to be looked at.
  void visit(const Type& type, Sequence like) {
    like.type = &type;
    switch (type.form) {
      case Form::array:
        return add_arrays(like, Holder::array, *type.element, type.length());
      case Form::vector:
        return add_arrays(like, Holder::vector, *type.element, 0);
      case Form::deque:
        return add(like, Holder::deque, *type.element);
      case Form::list:
        return add(like, Holder::list, *type.element);
      case Form::string:
        return add(like, Holder::string, character_type);
      case Form::pointer:
        return visit_pointer(*type.element, like);
      default:
        if (is_open(type)) visit_members(type, like);
        if (type.form >= Form::integer && type.form <= Form::real && like.path.exists_at_entry())
          found.scalars.push_back({like.name, like.path, &type});
    }
  }

 private:
  void add(Sequence sequence, Holder holder, const Type& card, std::uint32_t capacity = 0) {
    const int namesakes = namesakes_[sequence.name]++;
    sequence.label = namesakes == 0 ? sequence.name : fmt::format("{}#{}", sequence.name, namesakes + 1);
    sequence.holder = holder;
    sequence.card = &card;
    sequence.capacity = capacity;
    if (holder == Holder::chain) sequence.links = links_of(card);
    found.sequences.push_back(std::move(sequence));
  }

  // The cards of a table may be its rows or its entries.
  void add_arrays(Sequence like, Holder holder, const Type& element, std::uint32_t length) {
    add(like, holder, element, length);
    if (holder == Holder::array && !like.is_flattened) add_row_pointers(like, element);
    const Type* entry = entries_of(element);
    if (entry == nullptr || entry->size == 0) return;
    like.is_flattened = true;
    if (element.form != Form::vector) return add_arrays(like, holder, *entry, length * (element.size / entry->size));
    if (holder == Holder::vector) add(like, Holder::rows, *entry);
  }

  void add_row_pointers(Sequence like, const Type& element) {
    like.is_flattened = true;
    if (element.form == Form::pointer && may_be_row(element)) add(like, Holder::row_pointers, *element.element);
  }

  void visit_members(const Type& type, const Sequence& like) {
    for (const Member& member : type.members) {
      Sequence inner = like;
      inner.name = member_name(like.name, type, member);
      inner.path = like.path + member.offset;
      visit(*member.type, inner);
    }
  }

  // A pointer may lead to one object, to an array of them, or to a list.
  void visit_pointer(const Type& target, Sequence like) {
    like.outlives_call = like.path.root != Path::Root::local;
    if (!links_of(target).empty() && !target.is_library) {
      add(like, Holder::chain, target);
      // Either of two links may be the one that leads on.
      if (links_of(target).size() == 2) {
        add(like, Holder::chain, target);
        std::ranges::reverse(found.sequences.back().links);
      }
      if (like.name != "this") add(like, Holder::pointer, target);
      return;
    }
    if (target.form == Form::generator || (target.form == Form::unknown && like.path.root != Path::Root::parameter))
      return;
    // What lies in a std::array is reached below.
    if (like.name != "this")
      target.form == Form::array ? add_arrays(like, Holder::pointer, target, 0) : add(like, Holder::pointer, target);
    add_row_pointers(like, target);
    if (like.path.offsets.size() > most_pointers_followed || target.form == Form::array) return;
    like.path.offsets.push_back(0);
    if (target.form < Form::pointer) like.name = "*" + like.name;
    visit(target, like);
  }

  std::map<std::string, int> namesakes_;
};

}  // namespace

std::string member_name(const std::string& owner, const Type& type, const Member& member) {
  if (member.name == "_M_extent") return owner + ".size";
  if (member.name.empty() || type.is_library) return owner;
  return owner == "this" ? member.name : owner + "." + member.name;
}

// Which link leads forward is only a proposal: read the other way, the list has one node and is no deck.
std::vector<std::uint32_t> links_of(const Type& node) {
  std::vector<std::uint32_t> links;
  for (const Member& member : node.members) {
    if (member.type->form != Form::pointer || member.type->element != &node) continue;
    const bool is_next = member.name.find("next") != std::string::npos || member.name.find("Next") != std::string::npos;
    links.insert(is_next ? links.begin() : links.end(), member.offset);
  }
  return links;
}

bool may_be_row(const Type& card) {
  constexpr std::uint32_t most_fields = 3;
  const Type* entry = entries_of(card);
  if (entry != nullptr)
    return card.form == Form::vector || (entry->form != Form::character && card.size > most_fields * entry->size);
  if (card.form == Form::pointer) return card.element->form == Form::integer;
  return !card.is_library && std::ranges::any_of(card.members, [](const Member& member) {
    return member.type->form != Form::pointer && may_be_row(*member.type);
  });
}

Variables variables_of(Program& program, Function& function, const std::vector<ObjectId>& globals) {
  const Body& body = program.body(function);
  Collector collector;
  collector.visit(*body.result_type, {.name = "the result", .path = {Path::Root::result}});
  for (std::uint32_t index = 0; index < body.variables.size(); ++index) {
    // The command line is no deck, as its first word is the program's name.
    if (function.name == "main" && index > 0 && index < body.parameter_variables) continue;
    if (is_of_range_loop(body.variables[index].name)) continue;
    const Path path{index < body.parameter_variables ? Path::Root::parameter : Path::Root::local, index};
    collector.visit(*body.variables[index].type,
                    {.name = body.variables[index].name, .path = path, .outlives_call = false});
  }
  for (const ObjectId id : globals) {
    const Global& global = program.global(id);
    if (!global.is_constant)
      collector.visit(*global.variable.type, {.name = global.variable.name, .path = {Path::Root::global, id}});
  }
  return std::move(collector.found);
}

}  // namespace shuffleproof::c
