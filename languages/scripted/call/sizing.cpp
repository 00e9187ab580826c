// The part of the planner that finds which numbers of cards a call takes.
#include <fmt/core.h>

#include <algorithm>

#include "languages/scripted/call/planner.hpp"
#include "languages/scripted/code/limits.hpp"
#include "support/limits.hpp"

namespace shuffleproof::scripted {
namespace {

// The integers that the call is given, as parameters or in its own object.
std::vector<GivenValue> given_numbers(LoadedProgram& loaded, const CallRecord& record) {
  const CallSetup setup(loaded, record, 0);
  Interpreter interpreter = setup.start(Mode::trial);
  const Program& program = interpreter.program;
  std::vector<Symbol> names;
  for (const Parameter& parameter : setup.function().parameters) names.push_back(parameter.name);
  const Value self = setup.value_at(interpreter, name_of_self(program, setup.function()));
  if (self.is(Kind::object) && !interpreter.has_shape(self, Shape::klass)) {
    for (const Field& field : interpreter.at(self).fields) names.push_back(field.name);
  }
  std::vector<GivenValue> numbers;
  for (const Symbol name : names) {
    const std::string& text = program.text_of(name);
    const Value value = setup.value_at(interpreter, setup.path_of(interpreter, text));
    if (value.is(Kind::integer) && !loaded.options.parameters.contains(text))
      numbers.push_back({text, Role::number, value.bits});
  }
  return numbers;
}

}  // namespace

int trial_size(const ShuffleOptions& options) {
  std::int64_t size = std::max<std::int64_t>(few_cards, std::abs(options.take.value_or(0)) + 2);
  for (const auto& [name, value] : options.parameters) {
    if (sgn(value) > 0 && value < many_cards) size = std::max<std::int64_t>(size, value.get_si() + 2);
  }
  return static_cast<int>(std::min<std::int64_t>(size, limits::cards));
}

void settle_sizes(LoadedProgram& loaded, CallRecord& record) {
  const auto trials_at = [&](const CallRecord& tried, int cards) {
    return run_trials(loaded, tried, cards, {record.deck});
  };
  const int least = trial_size(loaded.options);
  if (record.cards == 0) {
    if (trials_at(record, least).faults == 0 && (least > few_cards || trials_at(record, 2).faults == 0)) return;
    const Trials many = trials_at(record, many_cards);
    int reach = many.sightings[0].reach;
    // It may only read the cards that it reaches.
    for (const bool moves_none = reach == 0; moves_none && many.is_clean() && reach < many_cards; ++reach) {
      if (reach >= 2 && trials_at(record, reach).is_clean()) break;
    }
    if (many.is_clean() && reach > 2 && reach < many_cards - 2 && many.sightings[0].size == many_cards) {
      record.sizing = Sizing::reached;
      record.cards = reach;
    } else if (!many.is_clean() && trials_at(record, pack).is_clean() && !trials_at(record, pack - 2).is_clean() &&
               !trials_at(record, pack + 2).is_clean()) {
      record.sizing = Sizing::fixed;
      record.cards = pack;
    }
    return;
  }

  const Trials own = trials_at(record, record.cards);
  const bool is_sample = own.sightings[0].size < record.cards || loaded.options.take;
  CallRecord counted = record;
  for (const GivenValue& value : given_numbers(loaded, record)) {
    const std::int64_t offset = value.number - record.cards;
    const bool is_all_that_moves = own.is_clean() && !is_sample && own.sightings[0].reach == value.number;
    if (offset < 0 && value.number > 1 && is_all_that_moves && record.entry == Entry::program) {
      throw Undecided(Problem{loaded.unit.program.files[0].name,
                              {record.line},
                              fmt::format("'{}' is {}, which leaves out some of the deck's {} cards", value.name,
                                          value.number, record.cards),
                              "pass the number of all the cards"});
    }
    if (offset == 0 || offset == -1) counted.values.push_back({value.name, Role::count, offset});
  }
  // It takes any size if it treats a larger deck as it does its own, and does not run off a smaller one.
  const auto takes_any = [&](const CallRecord& tried) {
    const int more = std::min(record.cards, many_cards) + 4;
    const Trials larger = trials_at(tried, more);
    if (!own.is_clean()) return !larger.stuck || own.stuck;
    const bool reaches = is_sample || more - larger.sightings[0].reach <= record.cards - own.sightings[0].reach + 1;
    return larger.is_clean() && reaches && (is_sample || record.cards <= 4 || trials_at(tried, 4).is_clean());
  };
  const bool has_counts = counted.values.size() > record.values.size();
  if (has_counts && (!own.is_clean() || !takes_any(record)) && takes_any(counted)) {
    record = counted;
  } else if (!takes_any(record)) {
    record.sizing = Sizing::fixed;
    return;
  }
  // To ask about a function alone is to ask about any deck that it may be passed.
  const Function& function = loaded.unit.program.functions[Subject(loaded.unit.program, record).function];
  const bool is_passed =
      std::ranges::count(function.parameters, loaded.unit.program.symbol(record.source), &Parameter::name) > 0;
  const bool is_any_deck = is_passed && loaded.unit.asks_about_function && trials_at(record, 2).is_clean() &&
                           trials_at(record, 3).is_clean();
  if (is_any_deck || record.cards > limits::script_own_cards) {
    record.cards = 0;
    record.makes_up_cards = true;
  }
}

int least_size_of(LoadedProgram& loaded, const CallRecord& record) {
  if (!loaded.options.goal || loaded.options.take || record.sizing != Sizing::any ||
      needs_whole_deck(*loaded.options.goal))
    return 1;
  const auto size_at = [&](int cards) { return run_trials(loaded, record, cards, {record.deck}).sightings[0].size; };
  const int size = size_at(many_cards);
  return size < many_cards && size == size_at(many_cards + 4) ? std::max(size, 1) : 1;
}

}  // namespace shuffleproof::scripted
