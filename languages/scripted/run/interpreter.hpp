// The one interpreter of Python, Java and JavaScript. It runs a World up to its next draw.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "enumerate/graph/graph.hpp"
#include "languages/common/cases.hpp"
#include "languages/common/fair_draw.hpp"
#include "languages/common/seeding.hpp"
#include "languages/scripted/run/observer.hpp"
#include "languages/scripted/run/world.hpp"

namespace shuffleproof::scripted {

// The ways in which a run is cut short. An uncaught exception of the program is a fault.
struct Faulted : std::exception {
  explicit Faulted(Fault its_fault) : fault(std::move(its_fault)) {}
  Fault fault;
  bool is_thrown = false;        // by the code's own `throw` or `assert`
  std::optional<ObjectId> list;  // whose bounds were passed
};

struct Stuck : Undecided {
  explicit Stuck(Problem problem, Value its_unknown = {}) : Undecided(std::move(problem)), unknown(its_unknown) {}
  Value unknown;  // the value that was needed, if that is the cause
};

// The values of the current draw part ways here.
struct Fork : std::exception {
  Fork(native::TermId its_term, std::vector<native::Case> its_cases) : term(its_term), cases(std::move(its_cases)) {}
  native::TermId term;
  std::vector<native::Case> cases;
};

// The explorer has guessed that this would not be needed.
struct Misguess : std::exception {
  enum class About { cell, frozen_object, card_values, card_equality, position };
  explicit Misguess(About its_subject, std::uint32_t its_id = 0, bool for_effect = false)
      : subject(its_subject), id(its_id), is_for_effect(for_effect) {}
  About subject;
  std::uint32_t id;
  bool is_for_effect;  // for some card the code fails, draws or changes something
};

// Numbers each set of values once, from 1. See value_sets.cpp.
class ValueSets {
 public:
  std::int64_t add(std::vector<Value> values);
  std::span<const Value> operator[](std::int64_t number) const { return sets_[number - 1]; }

 private:
  struct Less {
    bool operator()(const std::vector<Value>& one, const std::vector<Value>& other) const;
  };
  std::map<std::vector<Value>, std::int64_t, Less> numbers_;
  std::vector<std::vector<Value>> sets_;
};

// The run has come to the mark at which it was to pause.
struct Paused : std::exception {};

// What is shared by all the runs of one file.
struct Unit {
  Program program;
  native::Terms terms;
  native::Seeds seeds;
  std::map<Symbol, native::FairDraw> fair_draws;  // by the name that is called
  bool asks_about_function = false;               // alone, by --function
  bool trusts_seeds = false;
  std::uint64_t search_steps = 0;
};

// A variable or a field of an object that is older than the call, or all the items of such a list.
struct Cell {
  enum class Part : std::uint8_t { items, variable, field };
  ObjectId object = 0;
  Part part = Part::items;
  std::uint32_t key = 0;  // a slot or a name
  auto operator<=>(const Cell&) const = default;
};

// JavaScript's preventExtensions(), seal() and freeze(). Each forbids one more kind of change than the one before.
enum class Integrity : std::uint8_t { no_adding = 1, no_removing, no_writing };

enum class Mode {
  setup,    // on the way to the call: a draw is unknown, and a statement that cannot be followed is skipped
  trial,    // draws come from dice
  explore,  // stops at each draw
};

// When a draw gets its value.
enum class DrawTiming {
  usual,      // at once if it has few values, and else when it is needed
  postponed,  // when it is needed
  as_terms,   // at once, as a term that is settled only if need be
};

enum class Stop { draw, end, pause };

class Interpreter {
 public:
  Interpreter(Unit& its_unit, World its_world, Mode its_mode)
      : unit(its_unit), program(its_unit.program), world(std::move(its_world)), mode(its_mode) {}

  // Runs the frames of the world for at most so many steps. Throws any of the above.
  Stop run(std::uint64_t most_steps);
  // Sets the limit for `call_now`, outside a run.
  void allow(std::uint64_t most_steps);

  // Starts a call; `run` makes it. A callee that is no function leaves its result at once.
  void call(Value callee, Value self, std::span<const Value> arguments, int keywords = 0);
  void construct(Value klass, std::span<const Value> arguments, int keywords = 0);
  void enter(Value function, Value self, std::span<const Value> arguments, int keywords = 0);
  // Makes a whole call, which may not wait for a draw.
  Value call_now(Value callee, Value self, std::span<const Value> arguments);
  void run_file(std::size_t file);
  // Links a Java class to its base and gives its static fields their values, if that is still to do.
  void prepare(Value klass);

  // Gives the draw that the world waits for its value, or its rank.
  void answer(std::int64_t number);
  void answer_with_dice();
  void answer_with_term();
  // The value of a term of the current draw. Throws Fork if it has several.
  Value settled(Value term);

  Object& at(Value object) { return world.objects[object.ref]; }
  bool has_shape(Value value, Shape shape) { return value.is(Kind::object) && at(value).shape == shape; }
  Value allocate(Shape shape, Value parent);
  Value make_list(std::span<const Value> items, Symbol list_class = names::list);
  Value from_library(Symbol name);
  bool derives_from(Value value, Value klass);
  std::vector<Value>& items_of(Value list, bool needs_length = true);  // to read
  Value read(Value& cell);
  Value behind_views(Value value);  // the list that something like Arrays.asList() shows, or else the value itself
  bool is_hole(const Value& cell);
  Object& change(Cell cell);
  Frame& frame() { return world.frames.back(); }
  Value& top(std::size_t below = 0) { return world.stack[world.stack.size() - 1 - below]; }
  void push(Value value) { world.stack.push_back(value); }
  Value pop();
  ObjectId scope_outwards(int scopes);
  // Makes the run wait for a draw, and gives what stands for its value on the stack.
  Value await(const PendingDraw& draw);
  // A member, and where it was found. With no field, `unknown` may say that this is not certain.
  struct Member {
    Field* field = nullptr;
    Value holder;
    Value unknown;
  };
  Member find_member(Value start, Symbol name);
  Value global_class(Symbol name);
  Value current(Value value) const;  // with a pending draw replaced by its value, if it has one
  Value known(Value value);          // throws for an unknown, and for a draw that is still to be made
  Value value_of_card(Value card);
  std::optional<std::string> as_text(Value value);

  Place place() const;  // in the file that was given
  [[noreturn]] void fail(FaultKind kind, const std::string& cause, const std::string& remedy = {});
  [[noreturn]] void give_up(const std::string& cause, const std::string& remedy = {}, Value unknown = {});
  [[noreturn]] void unmodelled(const std::string& what);
  [[noreturn]] void need(Value unknown);

  Unit& unit;
  Program& program;
  World world;
  Mode mode;
  Cards cards;
  std::optional<Address> pause;      // a mark
  bool is_in_repeated_call = false;  // of the judged function, which the program may call again
  std::uint64_t steps = 0;
  std::mt19937_64 dice;
  DrawTiming timing = DrawTiming::usual;
  Observer* observer = nullptr;
  std::vector<Value> concealed;  // what the concealed cells hold

  // While exploring, objects that are older than the call are left out of its states until they are written to.
  enum class Age : std::uint8_t { frozen, thawed, exempt };  // the writes to an exempt one are not noted
  std::vector<Age> ages;
  std::set<Cell> written;

  // The values that the current draw may still have, and the terms that these settle.
  std::shared_ptr<const native::Domain> domain;
  std::vector<std::pair<native::TermId, std::uint64_t>> settled_terms;

  std::uint64_t draws_made = 0;
  bool has_joined_draws = false;
  bool has_looked_at_cards = false;
  std::uint32_t most_ranked = 0;
  PendingDraw ranked_draw;  // one of those, as they are all alike
  bool has_sorted_at_random = false;
  std::set<std::string> declared_draws;  // those of --random that have been called
  std::set<Symbol> calls_outside;        // of functions that are in no file
  Place poor_seed_in_main;
  std::optional<Fault> first_fault;  // on the way to the call, before anything was skipped

 private:
  friend struct Primitives;
  friend struct ListPrimitives;
  struct Waiting : std::exception {};  // the instruction is run again once world.wait has been answered

  // interpreter.cpp
  void run_above(std::size_t depth);
  void execute(const Instruction& instruction);
  Dialect dialect() { return world.frames.empty() ? program.dialect : program.functions[frame().function].dialect; }
  void replace(std::size_t operands, Value result);
  void spend(std::uint64_t more_steps);
  void load(const Instruction& instruction);
  bool is_never_bound(Symbol name);
  void check_name(const Instruction& load);
  bool is_plain_list(Value value);
  void iterate();
  void advance(const Instruction& instruction);
  void import(Symbol name);

  // memory.cpp
  std::vector<Value>& items_to_change(Value list, bool needs_length = true);
  static void overwrite(Value& item, Value value);
  bool permits(Value object, Integrity forbidden_from);
  void check_size(std::uint64_t items);
  Value find_in_library(Symbol name);

  // calls.cpp
  void call_instruction(const Instruction& instruction);
  void call_library(Symbol name, std::size_t arguments);
  void invoke(Value receiver, Value start, Symbol name, std::span<const Value> arguments, int keywords);
  void call_unknown(Value callee, Value receiver, std::span<const Value> arguments);

  // overloads.cpp
  bool invoke_overload(Value receiver, Value start, Symbol name, std::span<const Value> arguments);
  std::optional<int> cost_of_passing(Value argument, const Declared& type);

  // frames.cpp
  void bind_arguments(const Function& function, std::vector<Value>& slots, std::span<const Value> arguments,
                      int keywords);
  void leave(Value result);
  void yield(Value value);

  // members.cpp
  Value class_of(Value value);
  Value holder_of(Symbol name);
  bool is_listed(Value words, std::string_view word) const;
  bool is_surely_absent(Value object, Symbol name);
  Value absent_member(Value object, const Member& member, Symbol name);
  void get_field(Value object, Symbol name);
  void set_field(Value object, Symbol name, Value value);
  void define(Value object, Field field);
  Value enclosing(Value instance, Value klass);

  // items.cpp
  void get_item();
  void set_item();
  std::optional<std::int64_t> array_index(Value key);
  Symbol property_key(Value key);
  std::size_t checked_index(Value list, Value key, bool is_write, bool counts_from_end);
  std::optional<Value> card_at(Value list, Value key);
  void fill_unknown(Value list, Value unknown);

  // operators.cpp
  void unary(Unary operation);
  void binary(Binary operation, Symbol written_as);
  std::optional<Value> combine(Binary operation, Value left, Value right);
  std::optional<Value> combine_stand_ins(Binary operation, Value left, Value right);
  Value combine_unknowns(Binary operation, Value left, Value right);
  std::optional<Value> join(Value left, Value right);
  Value make_text(const std::string& text);

  // comparisons.cpp
  std::optional<bool> truth(Value value);  // none if the library must be asked
  std::optional<bool> test();
  std::optional<bool> are_equal(Binary operation, Value left, Value right);
  std::optional<bool> are_plainly_equal(Binary operation, Value left, Value right);
  template <class Test>
  std::optional<bool> for_any_card(Value card, const Test& test);

  // numbers.cpp
  Value compute(Binary operation, Value left, Value right);
  Value compute_integers(Binary operation, Value left, Value right, Type type);
  Value compute_terms(Binary operation, Value left, Value right, Type type);
  Value compute_reals(Binary operation, Value left, Value right, Type type);

  // conversions.cpp
  Value as_number(Value value);
  std::int64_t as_integer(Value value);
  Value rounded(Value real, native::Op rounding);
  Value wrapped(Value integer, Type type);
  Value converted(Value value, Type type);
  native::TermId term_of(Value number, Type type);
  Value from_real(double real, Type type);

  // draws.cpp
  Value new_draw(Value flaw, PendingDraw draw);
  Value value_of_draw(const PendingDraw& draw, std::int64_t number);
  void wait_for(Value pending, bool for_rank);
  std::optional<Value> compare_keys(Binary operation, Value left, Value right);
  bool is_digit(Value value) const;
  Value in_place_of(std::initializer_list<Value> digits, PendingDraw draw);
  std::optional<Value> join_digits(Binary operation, Value left, Value right);
  Value draw_integer(Value flaw, std::int64_t low, std::int64_t high, const std::string& exception, bool is_stored);
  Value draw_real(Value flaw, std::uint8_t bits);
  Value draw_as_declared(const native::FairDraw& declared, std::span<const Value> arguments);

  // value_sets.cpp
  enum class DryRun { harmless, matters, not_followed };  // it matters if it fails, draws or changes something
  DryRun dry_run(const std::function<void()>& start);     // and takes it back
  static Value some_string();
  std::span<const Value> values_of(Value value, bool takes_made_up = false);
  bool run_for_every_card(const Instruction& instruction, std::size_t count);

  // output.cpp
  void check_format(Value format, std::span<Value> values, bool has_braces);
  bool must_show(Value value, Symbol method);

  // seeds.cpp
  Value seed_flaw(Value seed);
  Value combine_seeds(Binary operation, Value left, Value right);

  // primitives.cpp
  Value primitive(int number, std::span<Value> arguments);

  // skipping.cpp
  bool skip_statement(std::size_t depth, bool is_too_long);
  void forget_effects(Address begin, Address end);

  std::array<Value, names::equals> often_used_;  // of the library's names
  std::uint64_t instructions_ = 0;
  std::uint64_t last_step_ = 0;
  std::uint64_t statement_deadline_ = 0;
  std::size_t nested_runs_ = 0;
  std::map<std::pair<native::TermId, std::pair<std::int64_t, std::uint64_t>>, native::Split> whole_splits_;
  PendingDraw current_draw_;
  ValueSets value_sets_;
  std::set<Symbol> harmless_to_show_;  // methods that have been tried on every card
};

}  // namespace shuffleproof::scripted
