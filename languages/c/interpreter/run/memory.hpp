// Reads and writes a state's objects, checking every access, and turns values into plain numbers and addresses.
#pragma once

#include <span>
#include <string>

#include "languages/c/interpreter/run/context.hpp"
#include "languages/c/interpreter/run/state.hpp"

namespace shuffleproof::c {

// Thrown when the program does something wrong.
struct Faulted {
  Fault fault;
};

// Thrown when a term of the draw is needed and has several values. Nothing has been changed, so the instruction can
// be run again in a copy of the state for each case.
struct Fork {
  TermId term = 0;
  std::vector<Case> cases;
};

// Thrown when a value is needed that the call record does not give.
struct ValueNeeded : Undecided {
  ValueNeeded(Problem problem, std::string of) : Undecided(std::move(problem)), name(std::move(of)) {}
  std::string name;
};

// Thrown when a value of Unknown::postponed is needed. As with a Fork, nothing has been changed.
struct DrawNeeded : Undecided {
  explicit DrawNeeded(Opaque of) : Undecided("this needs a draw that was postponed"), value(of) {}
  Opaque value;
};

// Any call may throw Faulted, Fork, CardsSeen, WrongGuess or Undecided.
class Memory {
 public:
  Memory(Context& in, State& of) : context(in), state(of) {}

  Context& context;
  State& state;
  bool is_running = false;       // only then are constants read-only, as cards may have to be laid out in one
  bool is_observed = false;      // while the program runs, or its result is read
  bool is_in_unordered = false;  // some frame stands at an instruction that is

  Address allocate(std::uint64_t size, Storage storage, const Site& site);
  // From a site that is named after the user's line, or by the caller.
  Address allocate_on_heap(std::uint64_t size);
  Address allocate_named(std::uint64_t size, const std::string& name, std::uint32_t stride = 0);
  // To go past its end is no fault, but a need for more.
  Address allocate_made_up(std::uint64_t size, const std::string& name);
  // Null if the object is a variable.
  Site* heap_site_of(Address address);
  void release(ObjectId id);

  // Null for a global, or an object that has been freed.
  const Object* object_at(Address address) const;
  const Site& site_of(Address address);
  // All the bytes of an object; none if it has been freed.
  std::span<const Cell> cells_of(Address address);
  // How many bytes may be read from here on.
  std::int64_t room_at(Address address);
  Address confined(Address address, std::uint64_t size);

  std::span<const Cell> read(Address address, std::uint64_t size);
  std::span<Cell> write(Address address, std::uint64_t size);

  Value load(Address address, std::uint32_t size) { return gather(read(address, size)); }
  void store(Address address, Value value, std::uint32_t size);
  void copy(Address to, Address from, std::uint64_t size);
  void store_cells(Address to, std::span<const Cell> cells);
  void fill(Address address, std::uint64_t size, Cell cell);
  Value gather(std::span<const Cell> cells);

  std::uint64_t number(Value value) {
    return value.kind == Kind::number && value.ref == 0 ? value.bits : resolve(value);
  }
  Address address(Value value) { return value.kind == Kind::pointer ? Address::of(value) : refuse_as_address(value); }
  std::uint64_t load_number(Address from, std::uint32_t size) { return number(load(from, size)); }
  // None for a null pointer.
  std::optional<Address> load_pointer(Address from);

  // The value of a term of the draw, which is then settled.
  std::uint64_t settle(TermId term);
  // The value of a term of one card, for that card.
  std::optional<std::uint64_t> evaluate_for(TermId term, std::uint32_t first_card, std::uint32_t second_card) const;
  // The only card for which a test of one card comes out otherwise than for the rest.
  std::optional<std::uint32_t> odd_card(TermId test) const;
  // Called when an opaque value is needed.
  [[noreturn]] void miss(Opaque opaque);

  // The innermost frame of the user's own code, or null.
  const Frame* users_frame() const;
  Place place() const;
  [[noreturn]] void fail(FaultKind kind, const std::string& cause, const std::string& remedy = {}) const;
  Problem problem(const std::string& cause, const std::string& remedy) const;
  [[noreturn]] void give_up(const std::string& cause, const std::string& remedy = {}) const;

  // Gives up if one of the operands that this instruction takes has written what another has used.
  void check_order(const Instruction& instruction);

 private:
  std::uint64_t resolve(Value value);
  std::uint64_t value_for_any_cards(TermId term);
  [[noreturn]] Address refuse_as_address(Value value);
  [[noreturn]] void refuse_access(Address address, std::uint64_t size, std::string_view verb);
  void put(Cell& cell, Cell replacement);
  bool writes_constant() const;
  void note_access(Address address, std::uint64_t size, bool is_write);
};

}  // namespace shuffleproof::c
