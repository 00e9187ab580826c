// Lets code compute with a card, as it does to print one, without the card keeping its number in every state.
//
// This is a value-set analysis. The instruction is run on each value that the card may have, and its result is an
// unknown that carries the set of outcomes, on which later instructions are run in turn. If one of those runs fails,
// draws or changes anything, or a branch needs the unknown, the guess is withdrawn and the cards are looked at.
#include <algorithm>
#include <tuple>
#include <utility>

#include "languages/scripted/code/limits.hpp"
#include "languages/scripted/run/interpreter.hpp"

namespace shuffleproof::scripted {
namespace {

// Strings that are joined soon have too many values to list, and only their being strings can make `+` fail.
constexpr std::int64_t any_string = -1;

auto key_of(const Value& value) {
  return std::tuple(value.kind, value.type, value.is_boxed, value.mark, value.ref, value.bits);
}

}  // namespace

bool ValueSets::Less::operator()(const std::vector<Value>& one, const std::vector<Value>& other) const {
  return std::ranges::lexicographical_compare(one, other, {}, key_of, key_of);
}

std::int64_t ValueSets::add(std::vector<Value> values) {
  std::ranges::sort(values, {}, key_of);
  const auto are_same = [](const Value& one, const Value& other) { return key_of(one) == key_of(other); };
  values.erase(std::unique(values.begin(), values.end(), are_same), values.end());
  const auto [entry, is_new] = numbers_.try_emplace(std::move(values), std::ssize(sets_) + 1);
  if (is_new) sets_.push_back(entry->first);
  return entry->second;
}

Value Interpreter::some_string() { return Value::unknown(Origin::card, names::none, any_string); }

// Empty unless it is one of the file's cards that is not looked at, or is made from one.
std::span<const Value> Interpreter::values_of(Value value, bool takes_made_up) {
  if (value.is(Origin::card)) return value.bits > 0 ? value_sets_[value.bits] : std::span<const Value>();
  const bool is_listed = value.is(Kind::card) && !cards.are_letters && (takes_made_up || !cards.are_made_up);
  return is_listed ? cards.values : std::span<const Value>();
}

Interpreter::DryRun Interpreter::dry_run(const std::function<void()>& start) {
  const std::vector<Age> outside = std::exchange(ages, std::vector(world.used, Age::frozen));
  const std::size_t depth = world.frames.size();
  const std::size_t height = world.stack.size();
  const std::size_t draws = world.draws.size();
  const Sorting sorting = world.sorting;
  const auto restore = [&] {
    world.used = static_cast<std::uint32_t>(std::exchange(ages, outside).size());
    world.frames.resize(depth);
    world.stack.resize(height);
    world.draws.resize(draws);
    world.wait.reset();
    world.sorting = sorting;
  };
  DryRun outcome = DryRun::harmless;
  try {
    start();
  } catch (const Faulted&) {
    outcome = DryRun::matters;
  } catch (const Stuck&) {
    outcome = DryRun::not_followed;
  } catch (const Misguess& wrong) {
    const bool matters = wrong.subject == Misguess::About::frozen_object || wrong.is_for_effect;
    outcome = matters ? DryRun::matters : DryRun::not_followed;
    if (!matters && wrong.subject != Misguess::About::card_values) {
      restore();
      throw;
    }
  } catch (const Fork&) {
    restore();
    throw;
  }
  if (world.draws.size() != draws || world.wait) outcome = DryRun::matters;
  restore();
  return outcome;
}

// False if none of its operands is a card, or it is better run as it is.
bool Interpreter::run_for_every_card(const Instruction& instruction, std::size_t count) {
  const auto is_of_card = [](Value value) { return value.is(Kind::card) || value.is(Origin::card); };
  const auto on_stack = std::span(world.stack).last(count);
  if (cards.are_seen || mode != Mode::explore || std::ranges::none_of(on_stack, is_of_card)) return false;
  const bool is_binary = instruction.op == Op::binary;
  const bool is_sum = is_binary && static_cast<Binary>(instruction.a) == Binary::add;
  std::vector<Value> operands(on_stack.begin(), on_stack.end());
  const bool has_string =
      std::ranges::any_of(operands, [](Value each) { return !each.is_number() && !each.is(Kind::card); });
  std::vector<std::span<const Value>> choices;
  const Value sample[] = {Value::text(program.symbol("?"))};
  std::size_t runs = 1;
  bool is_sampled = false;
  for (Value& operand : operands) {
    operand = current(operand);
    // A made-up card may stand for anything, but counts as its number in arithmetic and as an index.
    const bool is_index = instruction.op == Op::get_item && &operand == &operands.back();
    std::span<const Value> values = values_of(operand, is_index || (is_binary && !has_string));
    const bool are_strings =
        !values.empty() && std::ranges::all_of(values, [](Value each) { return each.is(Kind::text); });
    if (is_sum && (are_strings || (operand.is(Origin::card) && operand.bits == any_string))) {
      values = sample;
      is_sampled = true;
    }
    const bool may_change =
        operand.is(Kind::object) && (operand.ref >= ages.size() || ages[operand.ref] != Age::frozen);
    if (values.empty() && (operand.kind > Kind::object || (may_change && (observer != nullptr || is_binary))))
      return false;
    runs *= choices.emplace_back(values.empty() ? std::span(&operand, 1) : values).size();
    if (runs > limits::script_card_runs) return false;
  }

  std::vector<Value> outcomes;
  const std::size_t lasting = ages.size();
  const std::size_t depth = world.frames.size();
  const DryRun outcome = dry_run([&] {
    for (std::size_t run = 0; run < runs && !world.wait; ++run) {
      for (std::size_t index = 0, rest = run; index < count; rest /= choices[index++].size()) {
        Value value = choices[index][rest % choices[index].size()];
        if (operands[index].is(Kind::card) && value.is_number() && operands[index].type != Type::any)
          value = converted(value, operands[index].type);
        push(value);
      }
      execute(instruction);
      run_above(depth);
      // Only what means the same in every state can be kept.
      const Value result = pop();
      const bool lasts = result.kind < Kind::function || (result.is(Kind::object) && result.ref < lasting) ||
                         (result.is(Kind::unknown) && !result.is(Origin::counter));
      outcomes.push_back(lasts ? result : Value::unknown(Origin::card, names::none));
      world.used = static_cast<std::uint32_t>(ages.size());
    }
  });
  if (outcome != DryRun::harmless) throw Misguess(Misguess::About::card_values, 0, outcome == DryRun::matters);
  steps += runs / 8;
  has_looked_at_cards |= cards.are_made_up;
  const auto is_string = [](Value each) { return each.is(Kind::text) || each.is(Origin::text); };
  const bool is_joined = is_sampled || (is_sum && std::ranges::all_of(outcomes, is_string));
  replace(count,
          is_joined ? some_string() : Value::unknown(Origin::card, names::none, value_sets_.add(std::move(outcomes))));
  return true;
}

}  // namespace shuffleproof::scripted
