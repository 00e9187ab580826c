#include "languages/c/interpreter/deck/trial.hpp"

#include <algorithm>

#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {

std::uint64_t trial_steps(std::size_t cards) { return limits::c_trial_steps + cards * limits::c_trial_steps_per_card; }

void detach_root(Memory& memory, const Path& path) {
  if (path.root != Path::Root::parameter) return;
  const Address variable = Address::of(memory.state.variables[path.id]);
  const Variable& parameter = memory.state.frames[0].body->variables[path.id];
  const Address copy = memory.allocate_named(parameter.type->size, parameter.name);
  memory.copy(copy, variable, parameter.type->size);
  memory.state.variables[path.id] = copy.value();
}

void detach_roots(Memory& memory, const std::vector<Sequence>& sequences) {
  for (const Sequence& sequence : sequences) {
    if (sequence.outlives_call) detach_root(memory, sequence.path);
  }
}

std::optional<Stop> play_quietly(Memory& memory, Dice& dice, const Until& until) {
  try {
    return play(memory, dice, until);
  } catch (const Faulted&) {
    return std::nullopt;
  } catch (const Undecided&) {
    return std::nullopt;
  }
}

Row row_of(Memory& memory, const Sequence& sequence) {
  Row row;
  try {
    const std::vector<Address> elements = elements_of(memory, sequence);
    const std::vector<Field> fields = elements.empty() ? std::vector<Field>{} : sequence.fields();
    for (const Address element : elements) {
      row.prints.push_back(print_of(memory, element, fields));
      row.blank.push_back(is_blank(memory, element, fields));
    }
    if (!elements.empty()) row.start = elements[0];
  } catch (const Faulted&) {
    return {};
  } catch (const Undecided&) {
    return {};
  }
  return row;
}

std::vector<Row> rows_of(Memory& memory, const Setting& setting) {
  std::vector<Row> rows;
  rows.reserve(setting.sequences.size());
  for (const Sequence& sequence : setting.sequences) {
    rows.push_back(sequence.outlives_call || !setting.pauses.empty() || sequence.path.root == Path::Root::parameter
                       ? row_of(memory, sequence)
                       : Row{});
  }
  return rows;
}

std::vector<Print> cards_in(const Row& row, const Sequence& sequence) {
  const std::size_t first = std::min<std::size_t>(sequence.first, row.size());
  const std::size_t last = sequence.is_contiguous() ? std::min(first + sequence.length, row.size()) : row.size();
  return {row.prints.begin() + first, row.prints.begin() + last};
}

std::vector<Print> prints_of(Memory& memory, const Sequence& sequence) {
  return cards_in(row_of(memory, sequence), sequence);
}

std::size_t count_different(std::vector<Print> prints) {
  std::ranges::sort(prints);
  return std::unique(prints.begin(), prints.end()) - prints.begin();
}

bool is_reordering(std::vector<Print> first, std::vector<Print> second) {
  std::ranges::sort(first);
  std::ranges::sort(second);
  return first == second;
}

Play play_once(Unit& unit, const Setting& setting, std::uint64_t seed) {
  return until_right([&] {
    Play result;
    Context context(unit);
    State state = setting.state;
    Memory memory(context, state);
    Dice dice(seed);
    try {
      detach_roots(memory, setting.sequences);
      run(memory, setting.until(limits::c_setup_steps));
      result.at_first_draw = rows_of(memory, setting);
      context.outputs = 0;
      std::size_t elements = 0;
      for (const Row& row : result.at_first_draw) elements += row.size();
      result.has_ended = play(memory, dice, setting.until(trial_steps(elements))) != Stop::tired;
      result.has_printed = context.outputs > 0;
      keep_result(memory, setting.body());
    } catch (const Faulted&) {
      // The exploring will find it.
    } catch (const Undecided& stuck) {
      result.obstacle = stuck.what();
    }
    result.draws = dice.rolls();
    result.after = rows_of(memory, setting);
    if (result.at_first_draw.empty()) result.at_first_draw = result.after;
    return result;
  });
}

bool Trial::has_changed(std::size_t sequence, std::size_t element) const {
  const Row& first = before[sequence];
  return std::ranges::any_of(plays, [&](const Play& play) {
    const Row& last = play.after[sequence];
    if (element >= last.size()) return false;
    return element < first.size() ? last.prints[element] != first.prints[element] : !last.blank[element];
  });
}

Trial try_out(Unit& unit, const Setting& setting, int plays) {
  Trial trial;
  Context context(unit);
  State state = setting.state;
  Memory memory(context, state);
  trial.before = rows_of(memory, setting);
  for (int seed = 1; seed <= plays; ++seed) trial.plays.push_back(play_once(unit, setting, seed));
  for (std::size_t index = 0; index < setting.sequences.size(); ++index) {
    const bool is_made_here = setting.sequences[index].path.root == Path::Root::local || !setting.pauses.empty();
    if (is_made_here) trial.before[index] = trial.plays[0].at_first_draw[index];
  }
  return trial;
}

}  // namespace shuffleproof::c
