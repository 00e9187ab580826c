#include "languages/c/interpreter/explore/second_call.hpp"

#include "languages/c/interpreter/call/likely_values.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

class SecondCallSearch {
 public:
  SecondCallSearch(CallBuilder& builder, const PreparedCall& call, const std::optional<SeedRules>& rules)
      : builder_(builder), call_(call), context_(builder.unit) {
    context_.seed_rules = rules;
  }

  std::optional<State> from(const Way& way) try {
    if (!way.callers) return std::nullopt;
    context_.is_before_shuffle = false;
    const TrialRun first = run_trial(context_, call_, way.state, 1);
    context_.is_before_shuffle = true;
    last_step_ = context_.steps + limits::c_steps_to_second_call;
    return first.ending == Ending::done ? go_on(*way.callers, first.state) : std::nullopt;
  } catch (const Undecided&) {
    return std::nullopt;
  }

 private:
  std::optional<State> go_on(const Callers& callers, const State& after_first) try {
    State state = after_first;
    Memory memory(context_, state);
    TrialDraws draws(0);
    context_.steps += limits::c_steps_to_second_call / limits::c_search_attempts;  // for the copy
    if (!run_to_next_call(memory, callers, *call_.function, draws)) return std::nullopt;
    return state;
  } catch (const ValueNeeded& need) {
    return with_answers_to(need.name, callers, after_first);
  } catch (const Faulted&) {
    return std::nullopt;  // what the callers do with the deck is not judged
  } catch (const Undecided&) {
    return std::nullopt;
  }

  std::optional<State> with_answers_to(const std::string& input, const Callers& callers, State state) {
    Inputs inputs = state.inputs ? *state.inputs : Inputs{};
    if (!is_input(input) || inputs.contains(input)) return std::nullopt;
    for (const std::int64_t answer : likely_answers(builder_)) {
      if (context_.steps > last_step_) break;
      inputs[input] = {static_cast<std::uint64_t>(answer), builder_.unit.number_of(input), Kind::number};
      state.inputs = std::make_shared<const Inputs>(inputs);
      if (std::optional<State> entry = go_on(callers, state)) return entry;
    }
    return std::nullopt;
  }

  CallBuilder& builder_;
  const PreparedCall& call_;
  Context context_;
  std::uint64_t last_step_ = 0;
};

}  // namespace

std::optional<SecondCall> find_second_call(CallBuilder& builder, const PreparedCall& call,
                                           const std::optional<SeedRules>& rules) {
  if (!call.way->callers || call.region || call.cards != static_cast<std::uint32_t>(call.record.cards))
    return std::nullopt;
  SecondCallSearch search(builder, call, rules);
  if (std::optional<State> entry = search.from(*call.way)) return SecondCall{std::move(*entry)};
  // An answer of 1 on the way to the first call may have been the number of rounds.
  CallRecord other = call.record;
  for (GivenValue& value : other.values) {
    if (!rules || !is_input(value.name) || value.role != Role::number || value.number != 1) continue;
    value.number = 2;
    if (std::optional<State> entry = search.from(*builder.way_of_program(other, call.cards)))
      return SecondCall{std::move(*entry), false};
    value.number = 1;
  }
  return std::nullopt;
}

}  // namespace shuffleproof::c
