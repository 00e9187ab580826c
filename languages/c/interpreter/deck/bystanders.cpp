#include "languages/c/interpreter/deck/bystanders.hpp"

#include <algorithm>

namespace shuffleproof::c {
namespace {

bool is_room_for_one(const Type& variable, const Type& card) {
  if (variable.form != Form::array || card.form != Form::array) return &variable == &card;
  return variable.element == card.element && (variable.size == card.size || card.element->form == Form::character);
}

// It has the type of one card of another sequence, whose cards move.
bool is_temporary(Program& program, const Setting& setting, const Trial& trial, std::size_t index) {
  const Path& path = setting.sequences[index].path;
  if (path.root != Path::Root::local && path.root != Path::Root::global) return false;
  const Type& type =
      path.root == Path::Root::local ? *setting.body().variables[path.id].type : *program.global(path.id).variable.type;
  for (std::size_t other = 0; other < setting.sequences.size(); ++other) {
    if (is_room_for_one(type, *setting.sequences[other].card) && count_different(trial.before[other].prints) > 1 &&
        (trial.has_changed(other, 0) || trial.has_changed(other, 1)))
      return true;
  }
  return false;
}

// None unless every field is a plain number.
std::optional<std::uint64_t> sum_of(const Row& row) {
  std::uint64_t sum = 0;
  for (const Print& print : row.prints) {
    for (const std::string& field : print) {
      if (!field.starts_with('#') || field.size() > 1 + sizeof sum) return std::nullopt;
      std::uint64_t number = 0;
      for (const char byte : field.substr(1)) number = number << 8 | static_cast<unsigned char>(byte);
      sum += number;
    }
  }
  return sum;
}

// It starts at zero, and ends with other numbers each time but the same sum. A deck that the code ruins does not.
bool is_tally(const Trial& trial, std::size_t index) {
  const Row& first = trial.plays[0].after[index];
  const std::optional<std::uint64_t> total = sum_of(first);
  const auto has_total = [&](const Play& play) { return play.has_ended && sum_of(play.after[index]) == total; };
  const auto differs = [&](const Play& play) { return !is_reordering(play.after[index].prints, first.prints); };
  return total && sum_of(trial.before[index]) == 0 && std::ranges::all_of(trial.plays, has_total) &&
         std::ranges::any_of(trial.plays, differs);
}

}  // namespace

bool is_bystander(Program& program, const Setting& setting, const Trial& trial, std::size_t sequence) {
  return count_different(trial.before[sequence].prints) <= 1 &&
         (is_temporary(program, setting, trial, sequence) || is_tally(trial, sequence));
}

}  // namespace shuffleproof::c
