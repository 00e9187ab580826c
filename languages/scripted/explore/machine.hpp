// The machine of a call at one size: it runs a state to its next draws, in every way that it can.
// The machines in reduce/ derive from it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "enumerate/graph/machine.hpp"
#include "languages/scripted/call/call_setup.hpp"
#include "languages/scripted/explore/snapshot.hpp"

namespace shuffleproof::scripted {

class CallMachine : public Machine {
 public:
  // It must not outlive the program. Throws Undecided if the call cannot be set up on so many cards.
  CallMachine(LoadedProgram& loaded, const CallRecord& record, int cards);

  void start(Outcomes& outcomes) override;
  void resume(std::string_view state, Outcomes& outcomes) override;
  Notes notes() const override;

 protected:
  // Where a run stops: at a state, at the end or at a fault.
  struct Arrival {
    NodeKind kind = NodeKind::end;
    std::string state;
    Move move;
    int result_size = 0;
    Fault fault;
    auto operator<=>(const Arrival&) const = default;
  };

  // Some values of a wide draw, and the terms that these settle.
  struct Branch {
    std::shared_ptr<const native::Domain> domain;
    decltype(Interpreter::settled_terms) settled;
    Weight weight = 0;  // once the allowance has been applied
  };

  // Like `resume`, for some values alone. For a wide draw they are indices of the branches that it had in a like state.
  // False if those do not serve here.
  bool resume_some(std::string_view state, std::span<const DrawRun> values, std::span<const Branch> branches,
                   Outcomes& outcomes);

  // Goes back to the start of the call. What an earlier call may have changed is unknown.
  virtual void rewind();
  virtual void load(std::string_view state);
  virtual void arrive_at_draw();
  virtual void arrive_at_end();
  virtual void withdraw(const Misguess& wrong);

  // Withdraws the guess that the action proves wrong.
  template <class Action>
  void learning(const Action& action) try {
    action();
  } catch (const Misguess& wrong) {
    withdraw(wrong);
    throw WrongGuess();
  }

  // Visits each object that a run may have changed, dead or alive.
  template <class Visit>
  void for_each_object(const Visit& visit) {
    for (const ObjectId id : older_) visit(id);
    for (auto id = static_cast<ObjectId>(it_.ages.size()); id < it_.world.used; ++id) visit(id);
  }

  // Likewise each value, but for those in the objects that pass the test.
  template <class Visit, class Test>
  void for_each_value(const Visit& visit, const Test& is_left_out) {
    for_each_object([&](ObjectId id) {
      if (is_left_out(id)) return;
      Object& object = it_.world.objects[id];
      visit(object.parent);
      for (Value& item : object.items) visit(item);
      for (Field& field : object.fields) visit(field.value);
    });
    for (Value& value : it_.world.stack) visit(value);
    for (Frame& frame : it_.world.frames) visit(frame.self);
  }
  template <class Visit>
  void for_each_value(const Visit& visit) {
    for_each_value(visit, [](ObjectId) { return false; });
  }

  void allow(const Allowance& allowance);

  CallSetup setup_;
  Interpreter it_;
  std::vector<ObjectId> older_;  // the objects from before the call that are part of its states
  Snapshot snapshot_;
  Arrival arrival_;
  std::vector<Branch> last_branches_;  // of the last wide draw, if its cards kept their numbers

 private:
  // machine.cpp
  void rehearse();
  void arrive();
  void report(Outcomes& outcomes, const DrawRun& values, Weight weight, const Arrival& arrival);
  void charge(Outcomes& outcomes);
  void split_wide_draw(std::string_view state, const PendingDraw& draw, Outcomes& outcomes);
  void take(const Branch& branch);
  void allow_for_ties();
  bool are_cards_distinct() const;

  // later_calls.cpp
  void hide_leftovers();
  void note_leftovers();
  bool is_emptied_again(ObjectId owner, Value before, Value& after);
  Symbol name_of(const Cell& cell) const;

  std::map<Cell, bool> leftovers_;  // for a list: whether a call changes its size
  std::uint64_t rehearsed_steps_ = 0;
  Assumptions assumptions_;
  std::uint32_t keys_allowed_for_ = 0;
  Ties ties_{0, 1};
  bool has_many_ties_ = false;
};

}  // namespace shuffleproof::scripted
