// Lists the sequences that a function can reach, from the types of its variables.
#include <algorithm>
#include <cctype>

#include "languages/c/interpreter/deck/sequence.hpp"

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

Path operator+(Path path, std::uint32_t offset) {
  path.offsets.back() += offset;
  return path;
}

std::string member_name(const std::string& owner, const Type& type, const Member& member) {
  if (member.name.empty() || type.is_library) return owner;
  return owner == "this" ? member.name : owner + "." + member.name;
}

void add_neighbours(const std::string& name, const Type& type, const Path& path, std::vector<Neighbour>& found) {
  if (type.is_whole_number() || type.form == Form::pointer) found.push_back({name, path, &type});
  if (!is_open(type) || !type.is_library) return;
  for (const Member& member : type.members) {
    add_neighbours(member.name == "_M_extent" ? "size" : name, *member.type, path + member.offset, found);
  }
}

class Finder {
 public:
  std::vector<Sequence> found;

  // `like` has the name, the path and the neighbours of the thing to be looked at.
  void visit(const Type& type, const Sequence& like) {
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
    }
  }

 private:
  void add(Sequence sequence, Holder holder, const Type& card, std::uint32_t capacity = 0) {
    sequence.holder = holder;
    sequence.card = &card;
    sequence.capacity = capacity;
    if (holder == Holder::chain) sequence.links = links_of(card);
    found.push_back(std::move(sequence));
  }

  // The cards of a table may be its rows or its entries.
  void add_arrays(Sequence like, Holder holder, const Type& element, std::uint32_t length) {
    add(like, holder, element, length);
    const Type* entry = entries_of(element);
    if (entry == nullptr || entry->size == 0) return;
    like.is_flattened = true;
    if (element.form != Form::vector) return add_arrays(like, holder, *entry, length * (element.size / entry->size));
    if (holder == Holder::vector) add(like, Holder::rows, *entry);
  }

  void visit_members(const Type& type, const Sequence& like) {
    std::vector<Neighbour> neighbours;
    for (const Member& member : type.members)
      add_neighbours(member.name, *member.type, like.path + member.offset, neighbours);
    if (type.is_library) neighbours.clear();
    neighbours.insert(neighbours.end(), like.neighbours.begin(), like.neighbours.end());
    for (const Member& member : type.members) {
      Sequence inner = like;
      inner.name = member_name(like.name, type, member);
      inner.path = like.path + member.offset;
      inner.neighbours = neighbours;
      visit(*member.type, inner);
    }
  }

  // A pointer may lead to one object, to an array of them, or to a list.
  void visit_pointer(const Type& target, Sequence like) {
    like.outlives_call = like.path.root != Path::Root::local;
    if (!links_of(target).empty() && !target.is_library) return add(like, Holder::chain, target);
    if (target.form == Form::generator || (target.form == Form::unknown && like.path.root != Path::Root::parameter))
      return;
    const std::size_t index = found.size();
    if (like.name != "this") {
      // What lies in a std::array is reached below.
      target.form == Form::array ? add_arrays(like, Holder::pointer, target, 0) : add(like, Holder::pointer, target);
      like.enclosing = index;
    }
    if (like.path.offsets.size() > most_pointers_followed || target.form == Form::array) return;
    const std::size_t before = found.size();
    like.path.offsets.push_back(0);
    visit(target, like);
    if (before > index) found[index].encloses = found.size() > before;
  }
};

}  // namespace

const Type* entries_of(const Type& row) {
  if (row.is_library && row.name.starts_with("array<") && row.members.size() == 1)
    return entries_of(*row.members[0].type);
  return row.form == Form::array || row.form == Form::vector ? row.element : nullptr;
}

std::vector<std::uint32_t> links_of(const Type& node) {
  std::vector<std::uint32_t> links;
  for (const Member& member : node.members) {
    if (member.type->form != Form::pointer || member.type->element != &node) continue;
    const bool is_next = member.name.find("next") != std::string::npos || member.name.find("Next") != std::string::npos;
    links.insert(is_next ? links.begin() : links.end(), member.offset);
  }
  return links;
}

std::vector<Sequence> sequences_of(Program& program, Function& function, const std::vector<ObjectId>& globals) {
  const Body& body = program.body(function);
  const auto path_of = [&](std::uint32_t index) {
    return Path{index < body.parameter_variables ? Path::Root::parameter : Path::Root::local, index};
  };
  std::vector<Neighbour> parameters;
  for (std::uint32_t index = 0; index < body.parameter_variables; ++index) {
    add_neighbours(body.variables[index].name, *body.variables[index].type, path_of(index), parameters);
  }
  std::vector<Neighbour> all = parameters;
  for (const ObjectId id : globals) {
    const Global& global = program.global(id);
    if (!global.is_constant) add_neighbours(global.variable.name, *global.variable.type, {Path::Root::global, id}, all);
  }

  Finder finder;
  finder.visit(*body.result_type, {.name = "the result", .path = {Path::Root::result}, .neighbours = all});
  for (std::uint32_t index = 0; index < body.variables.size(); ++index) {
    const Variable& variable = body.variables[index];
    finder.visit(*variable.type,
                 {.name = variable.name, .path = path_of(index), .neighbours = all, .outlives_call = false});
  }
  for (const ObjectId id : globals) {
    const Variable& variable = program.global(id).variable;
    finder.visit(*variable.type, {.name = variable.name, .path = {Path::Root::global, id}, .neighbours = all});
  }
  return std::move(finder.found);
}

Role role_of(std::string name) {
  std::erase(name, '_');
  for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
  const auto has = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return name.find(word) != std::string::npos; });
  };
  const auto is = [&](std::initializer_list<std::string_view> words) { return std::ranges::count(words, name) > 0; };
  if (has({"seed"})) return Role::seed;
  if (has({"time", "swap", "round", "pass", "iter", "repeat", "shuffle", "tries", "attempt", "dealt"}))
    return Role::repeats;
  if (has({"elemsize", "elementsize", "eltsize", "itemsize", "objsize", "width", "stride"})) return Role::element_size;
  if (is({"lo", "low", "start", "begin", "first", "left", "from", "l"})) return Role::first_index;
  if (is({"hi", "high", "end", "right", "r", "top", "upper", "i", "idx", "pos"}) || has({"last", "index"}))
    return Role::index;
  const bool counts = has({"size", "count", "len", "num", "cnt", "total", "ncard", "nmemb", "nelem", "nitem"});
  return counts || is({"n", "sz", "cards", "amount"}) ? Role::count : Role::unknown;
}

}  // namespace shuffleproof::c
