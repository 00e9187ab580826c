#include "languages/c/interpreter/explore/second_call.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "languages/c/interpreter/deck/measure.hpp"
#include "languages/c/interpreter/explore/course.hpp"
#include "languages/c/interpreter/explore/leftovers.hpp"
#include "languages/c/interpreter/library/generators.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

class Repeater {
 public:
  Repeater(Unit& unit, const Plan& plan, const Setting& setting, Handling handling)
      : unit_(unit), plan_(plan), setting_(setting), handling_(handling), first_(first_course(unit, plan, setting)) {}

  SecondCall run() const {
    const ConstantSeeds& seeds = first_.seeds;
    if (first_.ending == Ending::faulted) {
      // Any other fault, the exploring finds with its draws.
      if (first_.fault.kind == FaultKind::seeding && (seeds.has_repeated || !seeds.seen.empty()))
        return {Difference::faults, first_.fault};
      return {.seeds = {ConstantSeeds::Phase::first_only, seeds.seen}};
    }
    if (plan_.is_main())
      return {.seeds = {.phase = ConstantSeeds::Phase::unexplained, .main_reseeds = seeds.main_reseeds}};
    if (!first_.after || first_.draws.empty()) return {};

    const std::vector<ObjectId> kept = lasting_objects();
    SecondCall plain = repeat(*first_.after, kept);
    const Calls calls = calls_.calls_in_a_run(*plan_.function);
    if (plain.difference == Difference::none) {
      if (calls != Calls::many) return plain;
      if (is_tied_to_first_deck()) return {Difference::other};
      // A deck that the function fills may have to start out empty.
      const std::optional<SecondCall> real = plan_.source ? std::nullopt : as_main_repeats_it(1);
      return real && fails(*real) ? *real : plain;
    }
    if (const std::optional<SecondCall> real =
            calls == Calls::many ? as_main_repeats_it(limits::c_later_calls) : std::nullopt) {
      if (real->difference == plain.difference && real->difference != Difference::runs_on) return plain;
      // A count of calls may tell only after those that were followed.
      if (real->occurs == Occurs::perhaps && plain.difference == Difference::other) return plain;
      // Other draws may be due to another deck.
      return fails(*real) ? *real : SecondCall{.seeds = real->seeds};
    }
    SecondCall second = after_resets(kept);
    // A constant seed on each call is a fault of the first call too.
    if (second.difference == Difference::faults && second.fault.kind == FaultKind::seeding && !seeds.seen.empty())
      return second;
    if (second.difference == Difference::none) {
      plain.seeds = second.seeds;
      plain.occurs = Occurs::not_seen;
      return plain;
    }
    if (calls != Calls::none) second.occurs = calls == Calls::one ? Occurs::not_seen : Occurs::perhaps;
    return second;
  }

 private:
  static bool fails(const SecondCall& call) {
    return call.difference == Difference::faults || call.difference == Difference::runs_on;
  }

  // The second call, if the rest of the file resets whatever it can.
  SecondCall after_resets(std::vector<ObjectId> kept) const {
    std::erase_if(kept, [&](ObjectId id) { return is_known_outside(id); });
    for (Function* method : unit_.program.users_functions()) {
      if (const std::optional<Address> own = own_object(); own && makes_object_anew(*method))
        std::erase(kept, own->object);
    }
    for (Function* method : unit_.program.users_functions()) {
      const std::optional<SecondCall> reset = after_method(*method, kept);
      if (reset && reset->difference == Difference::none) return *reset;
    }
    return repeat(first_.after.value_or(State{}), kept);
  }

  SecondCall compare(const Course& first, const Course& second) const {
    if (second.ending == Ending::not_modelled) return {Difference::other};
    if (second.ending == Ending::ran_on) return {.difference = Difference::runs_on, .entry = second.entry};
    if (second.ending == Ending::faulted) {
      Fault fault = second.fault;
      if (fault.kind != FaultKind::seeding) fault.cause = "on a second call, " + fault.cause;
      return {Difference::faults, fault};
    }
    SecondCall found{.entry = second.entry};
    if (second.seeds.seen == first.seeds.seen) found.seeds = {ConstantSeeds::Phase::first_only, first_.seeds.seen};
    // Code that looks at its cards may act otherwise only because they now lie in another order.
    if (second.draws.empty()) {
      found.difference = Difference::draws_nothing;
    } else if (handling_ == Handling::unseen && (second.draws != first.draws || second.order != first.order)) {
      found.difference = Difference::other;
    }
    return found;
  }

  SecondCall repeat(const State& after, const std::vector<ObjectId>& kept) const {
    if (const std::optional<Fault> fault = copied_generator()) return {Difference::faults, *fault};
    const std::optional<State> entry = called_again(after, setting_.state, kept);
    if (!entry) return {Difference::other};
    const Course second = next_course(unit_, plan_, setting_, first_, *entry);
    SecondCall found = compare(first_, second);
    if (found.difference == Difference::none && second.after && heeds_a_counter(second, kept))
      found.difference = Difference::other;
    return found;
  }

  // Whether a third call needs a number that each call changes, so that any later one might differ.
  bool heeds_a_counter(const Course& second, const std::vector<ObjectId>& kept) const {
    std::optional<State> entry = second.after ? called_again(*second.after, setting_.state, kept) : std::nullopt;
    if (!entry) return false;
    Context context(unit_);
    State earlier = second.entry;
    Memory before(context, earlier);
    Memory memory(context, *entry);
    bool has_counter = false;
    for (const Neighbour& number : setting_.sequences[plan_.deck].neighbours) {
      const std::optional<Address> address = locate(memory, number.path);
      if (!address || role_of(number.name) == Role::seed || value_of(memory, number) == value_of(before, number))
        continue;
      store_unknown(memory, *address, number.type->size, number.name);
      has_counter = true;
    }
    return has_counter && next_course(unit_, plan_, setting_, second, *entry).ending == Ending::not_modelled;
  }

  // A generator that is passed by value leaves the caller's as it was.
  std::optional<Fault> copied_generator() const {
    const auto holds = [](const State& state, Value variable, const auto& test) {
      const Object* object = variable.kind == Kind::pointer ? object_in(state, variable.ref) : nullptr;
      return object != nullptr && std::ranges::any_of(object->cells, test);
    };
    const auto is_original = [&](Value variable) {
      return first_.after && holds(*first_.after, variable, is_left_behind);
    };
    std::vector<Value> lasting = plan_.callers ? plan_.callers->variables : std::vector<Value>{};
    for (ObjectId index = 0; first_.after && index < first_.after->globals.size(); ++index)
      lasting.push_back(Address{first_global + index}.value());
    for (std::size_t index = 0; index < setting_.body().parameter_variables; ++index) {
      const auto is_generator = [](Cell cell) { return cell.kind == Kind::generator; };
      const Variable& parameter = setting_.body().variables[index];
      if (!holds(setting_.state, setting_.state.variables[index], is_generator)) continue;
      if (plan_.callers ? std::ranges::none_of(lasting, is_original) : parameter.type->form != Form::generator)
        continue;
      return Fault{FaultKind::seeding,
                   {plan_.function->line},
                   fmt::format("'{}' takes the generator '{}' by value, so each call repeats the draws of the one "
                               "before; pass it by reference",
                               plan_.function->name, parameter.name)};
    }
    return std::nullopt;
  }

  std::optional<Address> own_object() const {
    if (setting_.body().parameter_variables == 0 || setting_.body().variables[0].name != "this") return std::nullopt;
    Context context(unit_);
    State state = setting_.state;
    Memory memory(context, state);
    return locate(memory, {Path::Root::parameter, 0, {0, 0}});
  }

  // The globals, and the object of a member function. Whatever holds cards that a call uses up or adds to is left out.
  std::vector<ObjectId> lasting_objects() const {
    std::vector<ObjectId> objects;
    State after = first_.after.value_or(State{});
    for (ObjectId index = 0; index < after.globals.size(); ++index) objects.push_back(first_global + index);
    if (const std::optional<Address> own = own_object()) objects.push_back(own->object);
    Context context(unit_);
    State before = setting_.state;
    Memory at_entry(context, before);
    Memory at_end(context, after);
    const Sequence& cards = setting_.sequences[plan_.source.value_or(plan_.deck)];
    const std::optional<Address> holder = locate(at_entry, cards.path);
    if (!holder || plan_.source == plan_.deck || !cards.outlives_call) return objects;
    const std::vector<Print> given = prints_of(at_entry, cards);
    const std::vector<Print> left = prints_of(at_end, cards);
    if (plan_.source ? given != left : given.size() != left.size()) {
      std::erase(objects, holder->object);
      for (const Neighbour& count : cards.counts) {
        if (const std::optional<Address> address = locate(at_entry, count.path)) std::erase(objects, address->object);
      }
    }
    return objects;
  }

  // Whether a function that the shuffle does not call mentions this global, and so may reset it.
  bool is_known_outside(ObjectId id) const {
    return std::ranges::any_of(unit_.program.users_functions(), [&](Function* function) {
      return function != plan_.function && !calls_.reaches(*plan_.function, *function) &&
             std::ranges::count(unit_.program.mentions(*function).globals, id) > 0 &&
             own_object().value_or(Address{}).object != id &&
             calls_.may_use_between_calls(*function, id, *plan_.function);
    });
  }

  std::optional<Entry> entry_after(const Course& earlier, const std::optional<Callers>& callers,
                                   std::uint64_t steps) const {
    if (!callers || !earlier.after) return std::nullopt;
    return next_entry(unit_, returned_to(*callers, *earlier.after), *plan_.function, steps);
  }

  std::vector<std::optional<std::int64_t>> counts_at(State entry) const {
    Context context(unit_);
    Memory memory(context, entry);
    std::vector<std::optional<std::int64_t>> counts;
    if (plan_.source) counts.emplace_back(row_of(memory, plan_.sized()).size());
    for (const Neighbour& count : plan_.sized().counts) counts.push_back(value_of(memory, count));
    return counts;
  }

  // The first of main's later calls that is unlike its first call, or else the last that could be followed.
  std::optional<SecondCall> as_main_repeats_it(int most_calls) const {
    const Course first = first_course(unit_, plan_, plan_.setting);
    Course last = first;
    std::optional<Entry> entry = entry_after(first, plan_.callers, limits::c_setup_steps);
    std::optional<SecondCall> found;
    for (int call = 1; entry; ++call) {
      last = next_course(unit_, plan_, plan_.setting, last, entry->state);
      found = compare(first, last);
      // A larger deck takes longer.
      if (last.ending == Ending::ran_on && counts_at(last.entry) != counts_at(first.entry))
        found->difference = Difference::other;
      if (found->difference == Difference::none && call == limits::c_later_calls) found->occurs = Occurs::perhaps;
      if (found->difference != Difference::none || call == most_calls) break;
      entry = entry_after(last, entry->callers, limits::c_trial_steps);
    }
    return found;
  }

  // Whether main's second call, which may be on another deck, would go otherwise if it were the first, as it does when
  // a static variable keeps the first deck's size.
  bool is_tied_to_first_deck() const {
    const auto is_kept_secret = [&](ObjectId id) {
      const Object* left = first_.after ? object_in(*first_.after, id) : nullptr;
      return left != nullptr && left != object_in(setting_.state, id) && !is_known_outside(id) &&
             std::ranges::count(left->cells, Kind::generator, &Cell::kind) == 0;
    };
    if (std::ranges::none_of(calls_.reach(*plan_.function).globals, is_kept_secret)) return false;
    const Course first = first_course(unit_, plan_, plan_.setting);
    const std::optional<Entry> entry = entry_after(first, plan_.callers, limits::c_setup_steps);
    if (!entry) return false;
    Setting afresh = plan_.setting;
    afresh.state = entry->state;
    for (ObjectId index = 0; index < afresh.state.globals.size(); ++index) {
      const std::vector<std::shared_ptr<Object>>& untouched = plan_.setting.state.globals;
      if (!is_known_outside(first_global + index))
        afresh.state.globals[index] = index < untouched.size() ? untouched[index] : nullptr;
    }
    const Course alone = first_course(unit_, plan_, afresh);
    const Course second = next_course(unit_, plan_, plan_.setting, first, entry->state);
    return alone.ending == Ending::shuffled && (second.ending != Ending::shuffled || second.draws != alone.draws);
  }

  // The second call, if another member function with no parameters comes before it or makes it.
  std::optional<SecondCall> after_method(Function& method, const std::vector<ObjectId>& kept) const {
    const std::optional<Address> own = own_object();
    if (!own || !first_.after || &method == plan_.function || is_constructor_or_destructor(method) ||
        !is_of_own_class(method) || !method.full_name.ends_with("()") ||
        unit_.program.body(method).parameters.size() != 1)
      return std::nullopt;
    Context context(unit_);
    State state = *first_.after;
    Memory memory(context, state);
    state.drew_from_clock = {};
    enter(memory, method, std::array{own->value()});
    if (calls_.reaches(method, *plan_.function)) {
      const std::optional<Entry> entry = next_entry(unit_, state, *plan_.function, limits::c_setup_steps);
      return entry ? std::optional(compare(first_, next_course(unit_, plan_, setting_, first_, entry->state)))
                   : std::nullopt;
    }
    Dice dice(1);
    return play_quietly(memory, dice, {.steps = limits::c_trial_steps}) == Stop::end
               ? std::optional(repeat(state, kept))
               : std::nullopt;
  }

  bool is_of_own_class(const Function& method) const {
    return method.name.starts_with(plan_.function->name.substr(0, plan_.function->name.rfind("::") + 2));
  }

  bool makes_object_anew(const Function& method) const {
    return is_of_own_class(method) && is_constructor_or_destructor(method) &&
           method.name.find('~') == std::string::npos && calls_.calls_in_a_run(method) == Calls::many;
  }

  static bool is_constructor_or_destructor(const Function& method) {
    const std::string last = method.name.substr(method.name.rfind(':') + 1);
    return last.starts_with('~') || method.name.ends_with(fmt::format("{0}::{0}", last));
  }

  Unit& unit_;
  const Plan& plan_;
  const Setting& setting_;
  Handling handling_;
  mutable CallGraph calls_{unit_};
  Course first_;
};

}  // namespace

SecondCall second_call_of(Unit& unit, const Plan& plan, const Setting& setting, Handling handling) {
  return Repeater(unit, plan, setting, handling).run();
}

}  // namespace shuffleproof::c
