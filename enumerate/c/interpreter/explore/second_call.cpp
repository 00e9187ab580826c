#include "enumerate/c/interpreter/explore/second_call.hpp"

#include <fmt/core.h>

#include "support/errors.hpp"

#include <algorithm>

namespace shuffleproof::c {
namespace {

enum class Ending { returned, ran_on, faulted, not_modelled };

struct Course {
  Ending ending = Ending::returned;
  std::vector<Exact> draws;  // how many values each could take
};

// Every call gets the same dice.
Course follow_call(Unit& unit, State& state, std::uint64_t steps) {
  Context context(unit);
  Memory memory(context, state);
  Dice dice(1);
  Course course;
  try {
    Stop stop = Stop::draw;
    while (context.steps < steps && (stop = run(memory, {.steps = steps - context.steps})) == Stop::draw) {
      course.draws.push_back(state.draw->values().count);
      answer_draw(memory, dice.roll(*state.draw));
    }
    if (stop != Stop::end) course.ending = Ending::ran_on;
  } catch (const Faulted&) {
    course.ending = Ending::faulted;
  } catch (const Undecided&) {
    course.ending = Ending::not_modelled;
  }
  return course;
}

// Whether the caller can pass the same arguments again, and need not bring a new deck or a new place for it.
bool keeps_its_arguments(const Plan& plan) {
  const Sequence& deck = plan.setting.sequences[plan.deck];
  if (deck.holder == Holder::chain) return false;
  if (plan.source) return plan.source == plan.deck && deck.outlives_call;
  const Path& path = deck.path;
  return path.root == Path::Root::global ||
         (path.root == Path::Root::parameter && plan.setting.body().variables[path.id].name == "this");
}

}  // namespace

State called_again(State state, const State& entry) {
  state.frames = entry.frames;
  state.registers = entry.registers;
  state.locals = entry.locals;
  for (const ObjectId id : entry.locals) {
    state.objects[id] = entry.objects[id];
    std::erase(state.free_ids, id);
  }
  state.drew_from_clock = {};
  return state;
}

State entered_again(const State& after, State entry) {
  entry.hidden_generators = after.hidden_generators;
  entry.globals.resize(after.globals.size());
  for (std::size_t index = 0; index < after.globals.size(); ++index) {
    const std::shared_ptr<Object>& global = after.globals[index];
    if (global && std::ranges::count(global->cells, Kind::pointer, &Cell::kind) == 0) entry.globals[index] = global;
  }
  return entry;
}

std::optional<std::string> check_second_call(Unit& unit, const Plan& plan, const Setting& setting, Handling handling) {
  const Body& body = setting.body();
  for (std::size_t index = 0; index < body.parameter_variables; ++index) {
    if (body.variables[index].type->form != Form::generator) continue;
    return fmt::format(
        "'{}' takes the generator '{}' by value, so a second call with the same one deals alike; pass it by reference",
        plan.function->name, body.variables[index].name);
  }

  const std::uint64_t steps = trial_steps(setting.sequences[plan.deck].length);
  State state = setting.state;
  const Course first = follow_call(unit, state, steps);
  if (first.ending != Ending::returned || first.draws.empty()) return std::nullopt;
  state = keeps_its_arguments(plan) ? called_again(state, setting.state) : entered_again(state, setting.state);
  const Course second = follow_call(unit, state, 2 * steps);
  // Code that looks at its cards may draw otherwise only because they now lie in another order.
  const bool draws_alike = second.draws == first.draws || (handling == Handling::by_value && !second.draws.empty());
  if (second.ending == Ending::not_modelled || (second.ending == Ending::returned && draws_alike)) return std::nullopt;
  const char* difference = second.ending == Ending::ran_on    ? "does not seem to end"
                           : second.ending == Ending::faulted ? "meets a fault"
                           : second.draws.empty()             ? "makes no draw"
                                                              : "makes other draws";
  return fmt::format(
      "the verdict is about the first call of '{}', and a second call {}; reset the static, global or member "
      "variables that it changes",
      plan.function->name, difference);
}

}  // namespace shuffleproof::c
