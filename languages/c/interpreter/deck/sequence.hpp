// The arrays, containers and lists that could hold a deck, and how they lie in memory.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "languages/c/interpreter/deck/card.hpp"

namespace shuffleproof::c {

// The way from a variable to something inside it or behind it.
struct Path {
  enum class Root : std::uint8_t { result, parameter, local, global };

  Root root = Root::parameter;
  std::uint32_t id = 0;                   // of the variable or the global
  std::vector<std::uint32_t> offsets{0};  // with a pointer followed between each and the next

  bool exists_at_entry() const { return root == Root::parameter || root == Root::global; }
  bool is_parameter() const { return root == Root::parameter && offsets.size() == 1; }
  // Whether it leads through the other, which is then a pointer.
  bool goes_through(const Path& other) const;
  bool operator==(const Path&) const = default;
};

enum class Holder : std::uint8_t {
  array,
  pointer,
  vector,
  rows,          // a vector of vectors, whose entries are the cards
  row_pointers,  // likewise, with an array of pointers for the table
  deque,
  list,
  string,
  chain,  // of the user's own nodes
};

struct Sequence {
  std::string name;
  std::string label;           // the name, numbered if several sequences have it
  Path path;                   // to the array, the container, or the pointer
  const Type* type = nullptr;  // of that
  Holder holder = Holder::array;
  const Type* card = nullptr;
  std::uint32_t capacity = 0;        // of an array; 0 if its type does not say
  std::vector<std::uint32_t> links;  // in a chain's node: to the next node, and then any others
  bool outlives_call = true;
  bool is_flattened = false;  // its cards are the entries of a table

  // Which elements are cards, once a call has been set up.
  std::uint32_t first = 0;
  std::uint32_t length = 0;
  bool is_terminated = false;
  std::vector<std::string> unused_fields;  // which are no part of a card

  std::vector<Field> fields() const { return fields_of(*card, links); }
  bool is_contiguous() const { return holder == Holder::array || holder == Holder::pointer; }
};

// None if the variable does not exist yet, or a pointer on the way is null or not known.
std::optional<Address> locate(Memory& memory, const Path& path);
Value root_of(const State& state, const Path& path);

// The address of each element. An array, or what a pointer points to, has as many as there is room for.
std::vector<Address> elements_of(Memory& memory, const Sequence& sequence);
// Only those that are cards.
std::vector<Address> cards_of(Memory& memory, const Sequence& sequence);

// Gives it room for its cards. Unless it is an array, they are new and not set.
std::vector<Address> resize(Memory& memory, const Sequence& sequence);

// Makes an empty container of the library's.
void construct_container(Memory& memory, Address address, const Type& type);

// After the function has returned, puts its result where Path::Root::result leads.
void keep_result(Memory& memory, const Body& body);

// Whether a card of one may go into the other, as that of an array may go into the node of a list.
bool is_like(const Sequence& one, const Sequence& other);

}  // namespace shuffleproof::c
