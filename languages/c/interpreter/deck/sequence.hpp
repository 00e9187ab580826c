// The things that could be a function's deck: every array, container and list that it can reach.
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
  std::optional<Address> anchor;          // where the variable is, once its function has returned
  bool operator==(const Path&) const = default;
};

// An integer or a pointer beside a sequence, which may say where that ends.
struct Neighbour {
  std::string name;
  Path path;
  const Type* type = nullptr;
  int excess = 0;  // what it holds, less the length: -1 for the index of the last card

  bool is_parameter() const { return path.root == Path::Root::parameter && path.offsets.size() == 1; }
};

enum class Holder : std::uint8_t {
  array,
  pointer,
  vector,
  rows,  // a vector of vectors, whose entries are the cards
  deque,
  list,
  string,
  chain,  // of the user's own nodes
};

struct Sequence {
  std::string name;
  Path path;  // to the array, the container, or the pointer
  Holder holder = Holder::array;
  const Type* card = nullptr;
  std::uint32_t capacity = 0;        // of an array, or a parameter written as one; 0 if that does not say
  std::vector<std::uint32_t> links;  // in a chain's node: to the next node, and then any others
  std::vector<Neighbour> neighbours;
  bool outlives_call = true;
  std::optional<std::size_t> enclosing;  // the sequence in whose first element it lies
  bool encloses = false;
  bool is_flattened = false;  // its cards are the entries of a table

  // What a survey has found out.
  std::uint32_t first = 0;  // where the cards start
  std::uint32_t length = 0;
  std::vector<Neighbour> counts;
  std::optional<Neighbour> end;  // points behind the last card, or to the last node of a chain
  bool is_text = false;          // it ends at a 0

  std::vector<Field> fields() const { return fields_of(*card, links); }
  bool exists_at_entry() const { return path.root == Path::Root::parameter || path.root == Path::Root::global; }
  bool is_contiguous() const { return holder == Holder::array || holder == Holder::pointer; }
};

std::vector<Sequence> sequences_of(Program& program, Function& function, const std::vector<ObjectId>& globals);

// The type of the entries of an array, a std::array or a vector, which may be a row of a table. Null for anything else.
const Type* entries_of(const Type& row);

// The offsets of the pointers from a node of a list to others, with that to the next node first.
std::vector<std::uint32_t> links_of(const Type& node);

// None if the variable does not exist yet, or a pointer on the way is null or not known.
std::optional<Address> locate(Memory& memory, const Path& path);
Value root_of(const State& state, const Path& path);

// The address of each element. An array, or what a pointer points to, has as many as there is room for.
std::vector<Address> elements_of(Memory& memory, const Sequence& sequence);
// Only those that are cards.
std::vector<Address> cards_of(Memory& memory, const Sequence& sequence);

// Changes its length and its counts, and nothing else.
void set_length(Memory& memory, Sequence& sequence, std::uint32_t length);
// Gives it this many elements too. Unless it is an array, they are new and not set.
std::vector<Address> resize(Memory& memory, Sequence& sequence, std::uint32_t length);

// Makes an empty vector, deque, list or string.
void construct_container(Memory& memory, Address address, const Type& type);

// After the function has returned, puts its result where Path::Root::result leads.
void keep_result(Memory& memory, const Body& body);

// What the name of an integer suggests.
enum class Role : std::uint8_t { unknown, index, count, element_size, first_index, repeats, seed };
Role role_of(std::string name);

}  // namespace shuffleproof::c
